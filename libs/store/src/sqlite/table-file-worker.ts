// The thread that writes a table file. Building an index, and closing the file, would each stop the server's own thread.
import { parentPort, workerData } from 'node:worker_threads';
import { Database } from './database.js';
import type { Batch } from './table-file.js';

// Nobody reads the file until it is whole, so it needs no journal on disk. New pages take no room in one.
const db = new Database(workerData as string).exec(
  'PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; BEGIN',
);

// An error ends the thread, and reaches the server as the worker's `error` event.
parentPort?.on('message', ({ statements, isLast }: Batch) => {
  for (const [sql, rows] of statements) {
    const statement = db.prepare(sql);
    for (const row of rows) statement.run(...row);
  }
  if (isLast) db.exec('COMMIT').close();
  parentPort?.postMessage('written');
});

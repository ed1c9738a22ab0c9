import { closeSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Adapter } from '../adapter.js';
import { OutcomeUnknown, StoreLost, StoreUnavailable, StreamDeleted } from '../errors.js';
import type { Watch } from '../subscribers.js';
import { GroupCommit } from '../group-commit.js';
import { makePrivateFolder } from '../private-folder.js';
import { IS_A_FOLDER, describeError } from '../reasons.js';
import { retryWhileLocked } from './batches.js';
import { Checkpoints } from './checkpoints.js';
import { Database } from './database.js';
import { deleteStream, redactRecords, truncateStream } from './deletion.js';
import { trackEpoch } from './epoch.js';
import { OpenFiles } from './open-files.js';
import { purge } from './purge.js';
import { migrate } from './schema.js';
import { Tables } from './tables.js';

const POLL_MS = 25;

export async function openSqlite(path: string): Promise<Adapter> {
  if (path !== ':memory:') prepareFile(path);
  // SQLite's own wait for a lock would stop the event loop, so `retryWhileLocked` does the waiting.
  const db = new Database(path);
  try {
    return await retryWhileLocked(() => {
      migrate(db);
      return createAdapter(db, path);
    });
  } catch (error) {
    await release(db);
    throw error;
  }
}

/** Opens a store without changing its file, so that a backup stays as it was made. Writes fail. */
export function readSqlite(path: string): Adapter {
  return createAdapter(new Database(path, { readOnly: true }), path);
}

async function release(db: Database): Promise<void> {
  db.close();
  await nextTurn();
}

function prepareFile(path: string): void {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) throw new Error(IS_A_FOLDER);
  // SQLite would take a file of one byte for an empty one, and write over it.
  if (found?.size === 1) throw new Error('file is not a database');
  // Closing any descriptor of a file drops this process's locks on it, so an existing one is left alone.
  if (found) return;
  // It will hold secrets and the next dice seeds. SQLite gives its side files the same permissions.
  makePrivateFolder(dirname(path));
  closeSync(openSync(path, 'a', 0o600));
}

function createAdapter(db: Database, path: string): Adapter {
  const tables = new Tables(db);
  const epoch = trackEpoch(db);
  const files = new OpenFiles(db, path);
  const checkpoints = new Checkpoints(db);
  const writing = <T>(work: () => T | Promise<T>): Promise<T> =>
    orUnavailable(() => {
      files.check();
      return work();
    }).finally(() => checkpoints.noteWrite());
  const commits = new GroupCommit((appends) =>
    writing(() => {
      const appended = tables.write(appends);
      files.noteAppend();
      return appended;
    }),
  );
  return {
    append: (append) => commits.add(append),
    read: (read) => orUnavailable(() => tables.read(read)),
    readLast: (stream) => orUnavailable(() => tables.last(stream)),
    list: (prefix, firstType) => orUnavailable(() => tables.list(prefix, firstType)),
    truncate: (stream, before, signal) => writing(() => truncateStream(db, stream, before, signal)),
    delete: (stream, signal) => writing(() => deleteStream(db, stream, signal)),
    redact: (stream, records) => writing(() => redactRecords(db, stream, records)),
    purge: (signal) => writing(() => purge(db, signal)),
    watch: polling(tables),
    epoch: () => orUnavailable(epoch),
    ping: () =>
      orUnavailable(() => {
        files.check();
        tables.lastPosition();
      }),
    close() {
      checkpoints.stop();
      return release(db);
    },
  };
}

async function orUnavailable<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await retryWhileLocked(work);
  } catch (cause) {
    if ([OutcomeUnknown, StoreLost, StreamDeleted].some((kind) => cause instanceof kind)) throw cause;
    throw new StoreUnavailable(`SQLite is unavailable: ${describeError(cause)}.`, { cause });
  }
}

/** Finds other processes' appends. While nothing is written, a poll is one look-up of the last row. */
function polling(tables: Tables): Watch {
  return (subscribers) => {
    let seen: number | undefined;
    const poll = (): void => {
      try {
        const last = tables.lastPosition();
        if (seen === undefined) subscribers.notifyAll();
        else if (last > seen)
          for (const stream of tables.streamsAppendedSince(seen)) subscribers.notify(stream);
        seen = last;
      } catch {
        // `seen` has not moved, so the next poll covers this one.
      }
    };
    poll();
    const timer = setInterval(poll, POLL_MS).unref();
    return () => clearInterval(timer);
  };
}

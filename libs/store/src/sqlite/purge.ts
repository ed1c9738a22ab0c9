// `secure_delete` zeroes a row as it is deleted, but not the stale copies that SQLite left in other pages when it moved
// that row. Only writing the table afresh is sure to end those. VACUUM does so, but holds the write lock throughout, so
// a large table is copied a batch at a time, and the pages of the original are zeroed as they are freed.
import { emptyLog, endOfBatch, hasTable, inBatches, retryWhileLocked, type SizedRow } from './batches.js';
import type { Database } from './database.js';
import { whileUnguarded } from './schema.js';

/** The table that will take the place of `events`, and the one that is being emptied. Both exist only during a purge. */
export const COPY = 'events_copy';
const DISCARDED = 'events_discarded';

/** Up to this, VACUUM is over before anyone has waited long. It also gives the free space back. */
const MAX_VACUUM_BYTES = 4 * 1024 * 1024;

/** Each step starts from what it finds in the file, so servers may purge at once, or after one was killed. */
export async function purge(db: Database, signal: AbortSignal): Promise<void> {
  // An unfinished copy is discarded first, since its pages may have traces of rows that were deleted later.
  await inBatches(db, () => discardBatch(db), signal);
  if (await retryWhileLocked(() => db.usedBytes() <= MAX_VACUUM_BYTES)) {
    await retryWhileLocked(() => db.exec('VACUUM'));
  } else {
    try {
      await inBatches(db, () => emptyBatch(db) || copyBatch(db), signal);
    } catch (error) {
      // If the copy has filled the disk, appends need its room.
      await inBatches(db, () => discardBatch(db), signal);
      throw error;
    }
    await inBatches(db, () => emptyBatch(db), signal);
  }
  await emptyLog(db);
}

function findBatchEnd(db: Database, table: string, after: number): number | undefined {
  const rows = db.prepare<[number], SizedRow>(
    `SELECT position, octet_length(data) + octet_length(metadata) FROM ${table} WHERE position > ? ORDER BY position`,
    { arrays: true },
  );
  return endOfBatch(rows.iterate(after));
}

/** Once the copy has caught up, it takes the original's place. */
function copyBatch(db: Database): boolean {
  if (!hasTable(db, COPY)) {
    const definition = String(db.value(`SELECT sql FROM sqlite_schema WHERE name = 'events'`));
    db.exec(`CREATE TABLE ${COPY} ${definition.slice(definition.indexOf('('))}`);
  }
  const copied = Number(db.value(`SELECT max(position) FROM ${COPY}`));
  const last = findBatchEnd(db, 'events', copied) ?? copied;
  db.prepare(`INSERT INTO ${COPY} SELECT * FROM events WHERE position > ? AND position <= ?`).run(
    copied,
    last,
  );
  if (last < Number(db.value('SELECT max(position) FROM events'))) return true;
  whileUnguarded(db, () =>
    db.exec(`ALTER TABLE events RENAME TO ${DISCARDED}; ALTER TABLE ${COPY} RENAME TO events`),
  );
  return false;
}

function emptyBatch(db: Database): boolean {
  if (!hasTable(db, DISCARDED)) return false;
  const last = findBatchEnd(db, DISCARDED, 0);
  if (last === undefined) db.exec(`DROP TABLE ${DISCARDED}`);
  else db.prepare(`DELETE FROM ${DISCARDED} WHERE position <= ?`).run(last);
  return last !== undefined;
}

function discardBatch(db: Database): boolean {
  if (emptyBatch(db)) return true;
  if (!hasTable(db, COPY)) return false;
  db.exec(`ALTER TABLE ${COPY} RENAME TO ${DISCARDED}`);
  return true;
}

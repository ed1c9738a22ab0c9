import { randomUUID } from 'node:crypto';
import type { StoredRecord } from '../event-store.js';
import { TOMBSTONE } from '../tombstone.js';
import { endOfBatch, hasTable, inBatches, type SizedRow } from './batches.js';
import type { Database } from './database.js';
import { COPY } from './purge.js';
import { whileUnguarded } from './schema.js';

const STREAM = '(SELECT id FROM streams WHERE name = ?1)';

export async function deleteStream(db: Database, stream: string, signal: AbortSignal): Promise<void> {
  await inBatches(db, () => {
    db.prepare(`INSERT INTO streams (name) SELECT ?1 WHERE ${STREAM} IS NULL`).run(stream);
    db.prepare(
      `INSERT INTO events (stream, revision, id, type, data, metadata) SELECT ${STREAM}, ?2, ?3, ?4, '{}', '{}'
       WHERE NOT EXISTS (SELECT 1 FROM events WHERE stream = ${STREAM} AND revision = ?2)`,
    ).run(stream, TOMBSTONE.revision, randomUUID(), TOMBSTONE.type);
    return false;
  });
  await truncateStream(db, stream, TOMBSTONE.revision, signal);
}

export function redactRecords(db: Database, stream: string, records: readonly StoredRecord[]): Promise<void> {
  const updateIn = (table: string): void => {
    const update = db.prepare(
      `UPDATE ${table} SET type = ?3, data = ?4, metadata = ?5 WHERE stream = ${STREAM} AND revision = ?2`,
    );
    for (const { revision, type, data, metadata } of records)
      update.run(stream, revision, type, data, metadata);
  };
  return inBatches(db, () => {
    whileUnguarded(db, () => updateIn('events'), 'events_refuse_update');
    if (hasTable(db, COPY)) updateIn(COPY);
    return false;
  });
}

/** Deletes a stream's rows before a revision. Its last row stays, since polling needs the highest position never to fall. */
export function truncateStream(
  db: Database,
  stream: string,
  before: number,
  signal: AbortSignal,
): Promise<void> {
  const unwanted = db.prepare<[string, number], SizedRow>(
    `SELECT revision, octet_length(data) + octet_length(metadata) FROM events
     WHERE stream = ${STREAM} AND revision < min(?2, (SELECT max(revision) FROM events WHERE stream = ${STREAM}))
     ORDER BY revision`,
    { arrays: true },
  );
  const batch = (): boolean => {
    const last = endOfBatch(unwanted.iterate(stream, before));
    if (last === undefined) return false;
    const deleteFrom = (table: string): void =>
      void db.prepare(`DELETE FROM ${table} WHERE stream = ${STREAM} AND revision <= ?2`).run(stream, last);
    whileUnguarded(db, () => deleteFrom('events'), 'events_refuse_delete');
    if (hasTable(db, COPY)) deleteFrom(COPY);
    return true;
  };
  return inBatches(db, batch, signal);
}

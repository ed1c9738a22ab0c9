import { randomUUID } from 'node:crypto';
import type { Pool } from 'pg';
import type { StoredRecord } from '../event-store.js';
import { TOMBSTONE } from '../tombstone.js';
import { throwUnavailable, withConnection } from './connections.js';
import { APPEND_LOCK, CHANNEL, DELETING } from './names.js';
import { BEGIN } from './session.js';

const ROWS_AT_ONCE = 256;

const ADD_TOMBSTONE = `
  WITH added AS (
    INSERT INTO campaign_ledger.events (stream, revision, id, type, data, metadata)
    VALUES ($1, ${TOMBSTONE.revision}, $2, '${TOMBSTONE.type}', '{}', '{}') ON CONFLICT DO NOTHING RETURNING stream
  )
  SELECT pg_notify('${CHANNEL}', stream) FROM added`;

/** Deletes one batch of rows. It starts where the last batch ended, so that it does not scan the dead rows again. */
const DELETE_BATCH = `
  DELETE FROM campaign_ledger.events WHERE stream = $1 AND revision = ANY (ARRAY(
    SELECT revision FROM campaign_ledger.events
    WHERE stream = $1 AND revision >= $2
      AND revision < least($3, (SELECT max(revision) FROM campaign_ledger.events WHERE stream = $1))
    ORDER BY revision LIMIT ${ROWS_AT_ONCE}
  )) RETURNING revision`;

/** The trigger lets no update through, so the row is replaced. */
const REDACT = `
  WITH removed AS (DELETE FROM campaign_ledger.events WHERE stream = $1 AND revision = $2 RETURNING *)
  INSERT INTO campaign_ledger.events (stream, revision, id, type, data, metadata)
  SELECT stream, revision, id, $3, $4, $5 FROM removed`;

export async function deleteStream(pool: Pool, stream: string, signal: AbortSignal): Promise<void> {
  await runExclusively(pool, ADD_TOMBSTONE, [stream, randomUUID()]);
  await truncateStream(pool, stream, TOMBSTONE.revision, signal);
}

export async function truncateStream(
  pool: Pool,
  stream: string,
  before: number,
  signal: AbortSignal,
): Promise<void> {
  for (let from = 0; ;) {
    const deleted = await runExclusively<{ revision: string }>(pool, DELETE_BATCH, [stream, from, before]);
    if (deleted.length < ROWS_AT_ONCE) return;
    from = Math.max(...deleted.map(({ revision }) => Number(revision)));
    signal.throwIfAborted();
  }
}

export async function redactRecords(pool: Pool, stream: string, records: readonly StoredRecord[]) {
  for (const { revision, type, data, metadata } of records)
    await runExclusively(pool, REDACT, [stream, revision, type, data, metadata]);
}

/** Runs a statement that may delete. It takes turns with appends, so that no row vanishes while one looks at it. */
function runExclusively<Row extends object>(pool: Pool, text: string, values: unknown[]): Promise<Row[]> {
  return withConnection(pool, async (client) => {
    await client.query(`${BEGIN}; SET LOCAL ${DELETING} = on; SELECT pg_advisory_xact_lock(${APPEND_LOCK})`);
    const { rows } = await client.query<Row>(text, values);
    await client.query('COMMIT');
    return rows;
  }).catch(throwUnavailable);
}

import { randomUUID } from 'node:crypto';
import type { Pool } from 'pg';
import { TOMBSTONE } from '../tombstone.js';
import { unavailable, withConnection } from './connections.js';
import { allowDeletion, APPEND_LOCK, CHANNEL, DELETING } from './schema.js';
import { BEGIN } from './session.js';

const ROWS_AT_ONCE = 256;

const ADD_TOMBSTONE = `
  WITH added AS (
    INSERT INTO campaign_ledger.events (stream, revision, id, type, data, metadata)
    VALUES ($1, ${TOMBSTONE.revision}, $2, '${TOMBSTONE.type}', '{}', '{}') ON CONFLICT DO NOTHING RETURNING stream
  )
  SELECT pg_notify('${CHANNEL}', stream) FROM added`;

/** Starting where the last batch ended spares each one a walk over the dead rows of all the others. */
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
  SELECT stream, revision, id, type, data, $3 FROM removed`;

/** Deletes rows in short transactions that take turns with appends, so that none vanishes while an append looks at it. */
export class Deletion {
  private allowed = false;

  constructor(private readonly pool: Pool) {}

  async delete(stream: string, signal: AbortSignal): Promise<void> {
    await this.run(ADD_TOMBSTONE, [stream, randomUUID()]);
    await this.truncate(stream, TOMBSTONE.revision, signal);
  }

  async truncate(stream: string, before: number, signal: AbortSignal): Promise<void> {
    for (let from = 0; ;) {
      const deleted = await this.run<{ revision: string }>(DELETE_BATCH, [stream, from, before]);
      if (deleted.length < ROWS_AT_ONCE) return;
      from = Math.max(...deleted.map(({ revision }) => Number(revision)));
      signal.throwIfAborted();
    }
  }

  async redact(stream: string, revision: number, metadata: string): Promise<void> {
    await this.run(REDACT, [stream, revision, metadata]);
  }

  private async run<Row extends object>(text: string, values: unknown[]): Promise<Row[]> {
    try {
      return await withConnection(this.pool, async (client) => {
        if (!this.allowed) await allowDeletion(client);
        this.allowed = true;
        await client.query(
          `${BEGIN}; SET LOCAL ${DELETING} = on; SELECT pg_advisory_xact_lock(${APPEND_LOCK})`,
        );
        const { rows } = await client.query<Row>(text, values);
        await client.query('COMMIT');
        return rows;
      });
    } catch (error) {
      throw unavailable(error);
    }
  }
}

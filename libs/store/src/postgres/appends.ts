import pg, { type Pool, type PoolClient } from 'pg';
import type { Append } from '../arguments.js';
import { OutcomeUnknown } from '../errors.js';
import { reasonOf } from '../reasons.js';
import { unavailable, withConnection } from './connections.js';

/** Commits a group of appends in one round trip. */
export async function commitAppends(pool: Pool, appends: readonly Append[]): Promise<boolean[]> {
  try {
    return await withConnection(pool, (client) => send(client, appends));
  } catch (error) {
    throw error instanceof OutcomeUnknown ? error : unavailable(error);
  }
}

async function send(client: PoolClient, appends: readonly Append[]): Promise<boolean[]> {
  const records = appends.flatMap((append) => append.records);
  try {
    const { rows } = await client.query<{ held: boolean[] }>({
      name: 'append',
      text: 'SELECT campaign_ledger.append($1, $2, $3, $4, $5, $6, $7) AS held',
      values: [
        appends.map(({ stream }) => stream),
        appends.map(({ expectedRevision }) => expectedRevision),
        appends.map((append) => append.records.length),
        records.map(({ id }) => id),
        records.map(({ type }) => type),
        records.map(({ data }) => data),
        records.map(({ metadata }) => metadata),
      ],
    });
    return rows.flatMap(({ held }) => held);
  } catch (error) {
    // An ERROR is a rollback. A FATAL, a PANIC, a cut or a silence may have come after the commit.
    if (error instanceof pg.DatabaseError && error.severity === 'ERROR') throw error;
    throw new OutcomeUnknown(`PostgreSQL did not confirm an append: ${reasonOf(error)}.`);
  }
}

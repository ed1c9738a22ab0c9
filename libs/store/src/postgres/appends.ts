import pg, { type Pool, type PoolClient } from 'pg';
import type { Append } from '../arguments.js';
import { OutcomeUnknown } from '../errors.js';
import { describeError } from '../reasons.js';
import { throwUnavailable, withConnection } from './connections.js';
import { runStatement } from './session.js';

/** Commits a group of appends with one statement. */
export function commitAppends(pool: Pool, appends: readonly Append[]): Promise<boolean[]> {
  return withConnection(pool, (client) => send(client, appends)).catch((error: unknown) => {
    if (error instanceof OutcomeUnknown) throw error;
    return throwUnavailable(error);
  });
}

async function send(client: PoolClient, appends: readonly Append[]): Promise<boolean[]> {
  const records = appends.flatMap((append) => append.records);
  const statement = {
    name: 'append',
    text: 'SELECT campaign_ledger.append($1, $2, $3, $4, $5, $6, $7)',
    values: [
      appends.map(({ stream }) => stream),
      appends.map(({ expectedRevision }) => expectedRevision),
      appends.map((append) => append.records.length),
      records.map(({ id }) => id),
      records.map(({ type }) => type),
      records.map(({ data }) => data),
      records.map(({ metadata }) => metadata),
    ],
  };
  const rows = await runStatement<[boolean[]]>(client, statement, confirmed);
  return rows.flat(2);
}

async function confirmed<T>(commit: Promise<T>): Promise<T> {
  try {
    return await commit;
  } catch (error) {
    if (isRollback(error)) throw error;
    throw new OutcomeUnknown(`PostgreSQL did not confirm an append: ${describeError(error)}.`);
  }
}

/**
 * Whether an error proves that nothing was committed. An ERROR does, except in class 08, with which a pooler reports
 * losing its own connection. That, a FATAL, a PANIC, a broken connection or a time-out may come after the commit.
 */
function isRollback(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.severity === 'ERROR' && !error.code?.startsWith('08');
}

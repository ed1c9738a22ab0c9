import pg, { type ClientBase, type ClientConfig, type Pool, type PoolClient, type PoolConfig } from 'pg';
import { StoreUnavailable } from '../errors.js';
import { describeError } from '../reasons.js';
import {
  detectPoolMode,
  prepareSession,
  QUERY_TIMEOUT_MS,
  runStatement,
  type Statement,
  statedPoolMode,
} from './session.js';

const CONNECT_TIMEOUT_MS = 5000;

const ignore = (): void => undefined;

export function clientConfig(url: string): ClientConfig {
  return {
    connectionString: url,
    fallback_application_name: 'campaign-ledger',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
  };
}

export function createPool(url: string, max: number): Pool {
  const stated = statedPoolMode(url);
  async function onConnect(client: ClientBase): Promise<void> {
    // A failure also rejects the query under way, and is handled there.
    client.on('error', ignore);
    await checkServer(client);
    await prepareSession(client, stated ?? (await detectPoolMode(client)));
  }
  const config: Omit<PoolConfig, 'onConnect'> & { onConnect: typeof onConnect } = {
    ...clientConfig(url),
    max,
    allowExitOnIdle: true,
    onConnect,
  };
  // The pool drops an idle connection that fails, and the next query makes a new one.
  return new pg.Pool(config).on('error', ignore);
}

async function checkServer(client: ClientBase): Promise<void> {
  const { rows } = await client.query<{ standby: boolean; encoding: string }>(
    `SELECT pg_is_in_recovery() AS standby, current_setting('server_encoding') AS encoding`,
  );
  for (const { standby, encoding } of rows) {
    if (standby) throw new Error('it is a standby, whose reads may be stale');
    if (encoding !== 'UTF8') throw new Error(`its encoding is ${encoding}, and the ledger needs UTF8`);
  }
}

/** Lends a connection to `work`. One that failed is in no known state, so it is not used again. */
export async function withConnection<T>(pool: Pool, work: (client: PoolClient) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  try {
    const result = await work(client);
    client.release();
    return result;
  } catch (error) {
    client.release(true);
    throw error;
  }
}

/** Runs a statement that only reads. */
export function query<Row extends unknown[]>(pool: Pool, statement: Statement): Promise<Row[]> {
  return withConnection(pool, (client) => runStatement<Row>(client, statement)).catch(throwUnavailable);
}

export function throwUnavailable(cause: unknown): never {
  // The driver's error is not attached: its detail may quote a record, secrets and all.
  throw new StoreUnavailable(`PostgreSQL is unavailable: ${describeError(cause)}.`);
}

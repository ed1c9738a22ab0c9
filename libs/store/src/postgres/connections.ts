import pg, { type ClientBase, type ClientConfig, type Pool, type PoolClient, type PoolConfig } from 'pg';
import { StoreUnavailable } from '../errors.js';
import { reasonOf } from '../reasons.js';

const CONNECT_TIMEOUT_MS = 5000;
const QUERY_TIMEOUT_MS = 5000;

/** Set on every connection, whatever the server's or the role's defaults are. */
const SESSION = [
  // Shorter than the client's own patience, so that a slow server gives a definite refusal.
  `SET statement_timeout = ${QUERY_TIMEOUT_MS - 1000}`,
  // A client that vanishes must not keep its locks.
  `SET idle_in_transaction_session_timeout = ${QUERY_TIMEOUT_MS}`,
  'SET tcp_keepalives_idle = 5',
  'SET tcp_keepalives_interval = 2',
  'SET tcp_keepalives_count = 3',
  // An append that waited for a rival must then see the rival's records.
  `SET default_transaction_isolation = 'read committed'`,
  // Plans are cached. One made while the table was small would scan it when it is large.
  'SET enable_seqscan = off',
  'SET enable_bitmapscan = off',
  'SET plan_cache_mode = force_generic_plan',
  // A generic plan guesses that a read is huge, and compiling it would take far longer than running it.
  'SET jit = off',
  `SET client_encoding = 'UTF8'`,
  // Every other value is durable, and may be the operator's choice for replicas.
  `SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`,
].join(';');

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
  const config: Omit<PoolConfig, 'onConnect'> & { onConnect: typeof prepareSession } = {
    ...clientConfig(url),
    max,
    allowExitOnIdle: true,
    onConnect: prepareSession,
  };
  // The pool drops an idle connection that fails, and the next query makes a new one.
  return new pg.Pool(config).on('error', ignore);
}

async function prepareSession(client: ClientBase): Promise<void> {
  // A failure also rejects the query under way, and is handled there.
  client.on('error', ignore);
  await client.query(SESSION);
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

export function unavailable(cause: unknown): StoreUnavailable {
  // The driver's error is not attached: its detail may quote a record, secrets and all.
  return new StoreUnavailable(`PostgreSQL is unavailable: ${reasonOf(cause)}.`);
}

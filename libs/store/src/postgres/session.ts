// How statements are run on a connection that is the ledger's alone, and on one that a pooler shares.
//
// A pooler in transaction mode, such as PgBouncer, lends each transaction whichever of its own connections is free.
// Settings, prepared statements and LISTENs would stay behind on that connection, for some other client to meet. So
// through a pooler every statement has a transaction of its own, and nothing outlasts it.
import type { ClientBase, QueryArrayConfig } from 'pg';

export const QUERY_TIMEOUT_MS = 5000;

/** These settings override the server's and the role's defaults. */
const SETTINGS = [
  // Shorter than the client's own time-out, so that a slow server gives a definite refusal.
  `statement_timeout = ${QUERY_TIMEOUT_MS - 1000}`,
  // A client that vanishes must not keep its locks.
  `idle_in_transaction_session_timeout = ${QUERY_TIMEOUT_MS}`,
  // Plans are cached. One made while the table was small would scan it when it is large.
  'enable_seqscan = off',
  'enable_bitmapscan = off',
  'plan_cache_mode = force_generic_plan',
  // A generic plan guesses that a read is huge, and compiling it would take far longer than running it.
  'jit = off',
];

/** Turns `synchronous_commit` on if it is off. Any other value is durable, and may be the operator's choice for replicas. */
const durableCommits = (local: boolean): string =>
  `SELECT set_config('synchronous_commit', 'on', ${String(local)}) WHERE current_setting('synchronous_commit') = 'off'`;

const SET_SESSION = [
  ...SETTINGS.map((setting) => `SET ${setting}`),
  'SET tcp_keepalives_idle = 5',
  'SET tcp_keepalives_interval = 2',
  'SET tcp_keepalives_count = 3',
  // An append that waited for a rival must then see the rival's records.
  `SET default_transaction_isolation = 'read committed'`,
  `SET client_encoding = 'UTF8'`,
  durableCommits(false),
].join(';');

/** Starts a transaction that has the settings for as long as it lasts. */
export const BEGIN = [
  'BEGIN ISOLATION LEVEL READ COMMITTED',
  ...SETTINGS.map((setting) => `SET LOCAL ${setting}`),
  durableCommits(true),
].join(';');

export type PoolMode = 'session' | 'transaction';

/** The `pool_mode` that a URL states, for a host where `detectPoolMode` would guess wrong. */
export function statedPoolMode(url: string): PoolMode | undefined {
  const mode = new URLSearchParams(url.split('?')[1]).get('pool_mode') ?? undefined;
  if (mode === undefined || mode === 'session' || mode === 'transaction') return mode;
  throw new Error('its pool_mode must be session or transaction');
}

/**
 * Detects a pooler: PostgreSQL gives a new client its process's id, and a pooler makes one up. No pooler tells its mode,
 * so transaction mode is assumed, whose precautions are safe in session mode too.
 */
export async function detectPoolMode(client: ClientBase): Promise<PoolMode> {
  const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
  return 'processID' in client && client.processID === rows[0]?.pid ? 'session' : 'transaction';
}

const withSession = new WeakSet<ClientBase>();

export async function prepareSession(client: ClientBase, mode: PoolMode): Promise<void> {
  if (mode === 'transaction') return;
  await client.query(SET_SESSION);
  withSession.add(client);
}

export interface Statement {
  readonly name: string;
  readonly text: string;
  readonly values: unknown[];
}

/**
 * Runs one statement and commits it. `watchCommit` is given the round trip that commits, since a failure of any other
 * is certain to have changed nothing. A connection that fails here must not be used again.
 */
export async function runStatement<Row extends unknown[]>(
  client: ClientBase,
  { name, text, values }: Statement,
  watchCommit: <T>(commit: Promise<T>) => Promise<T> = (commit) => commit,
): Promise<Row[]> {
  const query: QueryArrayConfig = { text, values, rowMode: 'array' };
  if (withSession.has(client)) return (await watchCommit(client.query<Row>({ ...query, name }))).rows;

  await client.query(BEGIN);
  const { rows } = await client.query<Row>(query);
  await watchCommit(client.query('COMMIT'));
  return rows;
}

import { setTimeout as sleep } from 'node:timers/promises';
import pg, { type Pool } from 'pg';
import { StoreUnavailable } from '../errors.js';
import { query, throwUnavailable, withConnection } from './connections.js';
import { BEGIN } from './session.js';

/**
 * How long a step may wait for its locks, in each try. Every command waits behind it. Only the last is long enough for
 * autovacuum to give way, which it does after a second.
 */
const LOCK_WAITS_MS = [100, 100, 100, 1500];
const PAUSE_MS = 200;

const LOCK_NOT_AVAILABLE = '55P03';

/** A copy that has begun may hold what was deleted since, so it takes the next. Before format 3, ANALYZE kept samples. */
const PLAN = `
  SELECT begun + 1, EXISTS (
    SELECT FROM pg_stats WHERE schemaname = 'campaign_ledger' AND tablename = 'events' AND attname IN ('data', 'metadata')
  ) FROM campaign_ledger.purges`;

/** Whether a transaction that began before the swap is still open. Until it ends, a vacuum keeps the samples. */
const IS_SWAP_UNSEEN = `
  SELECT EXISTS (
    SELECT FROM pg_stat_activity, campaign_ledger.purges
    WHERE datname = current_database() AND age(backend_xmin) >= age(purges.xmin)
  )`;
const LOOKS_FOR_SWAP = 25;

/** Writes the table afresh, by the steps in purge-schema.ts. */
export async function purge(pool: Pool, signal: AbortSignal): Promise<void> {
  const [plan] = await query<[string, boolean]>(pool, { name: 'plan', text: PLAN, values: [] });
  const [wanted = '', hasSamples] = plan ?? [];
  for (let outcome; outcome !== 'done';) {
    signal.throwIfAborted();
    outcome = await step(pool, wanted).catch(throwUnavailable);
    if (outcome === 'full')
      throw new StoreUnavailable("PostgreSQL's disk has no room for a copy of the table.");
  }
  if (hasSamples) await clearSamples(pool, signal);
}

async function step(
  pool: Pool,
  wanted: string,
  [waitMs, ...later] = LOCK_WAITS_MS,
): Promise<string | undefined> {
  try {
    return await withConnection(pool, async (client) => {
      await client.query(`${BEGIN}; SET LOCAL lock_timeout = ${waitMs}`);
      const { rows } = await client.query<{ purge: string }>('SELECT campaign_ledger.purge($1)', [wanted]);
      await client.query('COMMIT');
      return rows[0]?.purge;
    });
  } catch (error) {
    const isLocked = error instanceof pg.DatabaseError && error.code === LOCK_NOT_AVAILABLE;
    if (!isLocked || later.length === 0) throw error;
    await sleep(PAUSE_MS);
    return step(pool, wanted, later);
  }
}

/** The old table's samples are deleted rows of a catalogue. PostgreSQL passes this over unless the role owns the database. */
async function clearSamples(pool: Pool, signal: AbortSignal): Promise<void> {
  for (let looks = 0; looks < LOOKS_FOR_SWAP; looks++) {
    const [row] = await query<[boolean]>(pool, { name: 'unseen', text: IS_SWAP_UNSEEN, values: [] });
    if (!row?.[0]) break;
    await sleep(PAUSE_MS, undefined, { signal });
  }
  await pool.query('VACUUM FULL pg_catalog.pg_statistic').catch(throwUnavailable);
}

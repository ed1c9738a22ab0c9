import type { Pool } from 'pg';
import { unavailable } from './connections.js';

/** Restoring its files restarts the server, a failover changes the server, and loading a dump gives the table a new file. */
const EPOCH = `
  SELECT concat_ws(' ', pg_postmaster_start_time(), pg_relation_filepath('campaign_ledger.events')) AS epoch`;

export async function epochOf(pool: Pool): Promise<string> {
  const { rows } = await pool
    .query<{ epoch: string }>(EPOCH)
    .catch((error: unknown) => Promise.reject(unavailable(error)));
  return rows[0]?.epoch ?? '';
}

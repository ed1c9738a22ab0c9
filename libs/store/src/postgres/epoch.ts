import type { Pool } from 'pg';
import { throwUnavailable } from './connections.js';

/** The server's start time changes with a failover or a restore of its files, and the table's file when a dump is loaded. */
const EPOCH = `
  SELECT concat_ws(' ', pg_postmaster_start_time(), pg_relation_filepath('campaign_ledger.events')) AS epoch`;

export async function readEpoch(pool: Pool): Promise<string> {
  const { rows } = await pool.query<{ epoch: string }>(EPOCH).catch(throwUnavailable);
  return rows[0]?.epoch ?? '';
}

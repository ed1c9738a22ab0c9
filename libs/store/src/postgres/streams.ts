import type { Pool } from 'pg';
import type { StoredRecord } from '../event-store.js';
import { AFTER_ANY_NAME, TOMBSTONE } from '../tombstone.js';
import { query } from './connections.js';

/** Steps from name to name along the primary key, so it costs a look-up for each stream and not for each record. */
const LIST = `
  WITH RECURSIVE found (name) AS (
    SELECT min(stream) FROM campaign_ledger.events WHERE stream > $1 AND stream < $2
    UNION ALL
    SELECT (SELECT min(stream) FROM campaign_ledger.events WHERE stream > name AND stream < $2)
    FROM found WHERE name IS NOT NULL
  )
  SELECT name FROM found
  WHERE (SELECT max(revision) FROM campaign_ledger.events WHERE stream = name) < ${TOMBSTONE.revision}
    AND ($3::text IS NULL OR $3 = (SELECT type FROM campaign_ledger.events WHERE stream = name AND revision = 0))`;

const LAST = `
  SELECT revision, type, data, metadata FROM campaign_ledger.events WHERE stream = $1 ORDER BY revision DESC LIMIT 1`;

export async function listStreams(pool: Pool, prefix: string, firstType?: string): Promise<string[]> {
  const values = [prefix, prefix + AFTER_ANY_NAME, firstType ?? null];
  return (await query<[string]>(pool, { name: 'list', text: LIST, values })).flat();
}

export async function readLast(pool: Pool, stream: string): Promise<StoredRecord | undefined> {
  const [row] = await query<[string, string, string, string]>(pool, {
    name: 'last',
    text: LAST,
    values: [stream],
  });
  return row && { revision: Number(row[0]), type: row[1], data: row[2], metadata: row[3] };
}

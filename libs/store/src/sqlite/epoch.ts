import type { Database } from './database.js';

const VERSIONS =
  'SELECT data_version AS data, schema_version AS schema FROM pragma_data_version, pragma_schema_version';

/**
 * Counts restores into the open file. SQLite reports one as both a change of schema and another connection's write.
 * Replacing the file does not count, since this connection keeps the old one open.
 */
export function trackEpoch(db: Database): () => string {
  const read = () => db.prepare(VERSIONS).get() as { data: number; schema: number };
  let [seen, epoch] = [read(), 0];
  return () => {
    const now = read();
    if (now.data !== seen.data && now.schema !== seen.schema) epoch++;
    seen = now;
    return String(epoch);
  };
}

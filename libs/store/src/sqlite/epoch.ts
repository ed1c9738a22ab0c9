import type { Database } from './database.js';

const VERSIONS =
  'SELECT data_version AS data, schema_version AS schema FROM pragma_data_version, pragma_schema_version';

/**
 * A file that is put in the store's place is not the one that this connection has open. A restore into the open file
 * goes through SQLite, which counts it as a change of schema, and as another connection's write.
 */
export function epochOf(db: Database): () => string {
  const read = () => db.prepare(VERSIONS).get() as { data: number; schema: number };
  let [seen, epoch] = [read(), 0];
  return () => {
    const now = read();
    if (now.data !== seen.data && now.schema !== seen.schema) epoch++;
    seen = now;
    return String(epoch);
  };
}

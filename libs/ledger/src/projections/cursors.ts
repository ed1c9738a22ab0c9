import type { Database } from '@ledger/store';
import { GENESIS } from '../format/entry.js';
import { SCHEMA } from './database-pool.js';
import type { Projection } from './projection.js';

/** The last entry that a projection has handled. */
export interface Cursor {
  readonly seq: number;
  readonly hash: string;
}

export const START: Cursor = { seq: 0, hash: GENESIS };

/** Gives nothing if the projection has no tables yet, or those of another version. */
export function loadCursor(db: Database, { name, version }: Projection): Cursor | undefined {
  return db
    .prepare<[string, number], Cursor>('SELECT seq, hash FROM cursors WHERE projection = ? AND version = ?')
    .get(name, version);
}

export function saveCursor(db: Database, { name, version }: Projection, { seq, hash }: Cursor): void {
  db.prepare('INSERT OR REPLACE INTO cursors VALUES (?, ?, ?, ?)').run(name, version, seq, hash);
}

/** Drops whatever tables any version of a projection had, and makes empty ones. */
export function resetTables(db: Database, projection: Projection): void {
  const owned = db.prepare<[string], { name: string }>(
    `SELECT name FROM pragma_table_list
     WHERE schema = '${SCHEMA}' AND type != 'shadow' AND name || '_' GLOB ? || '_*'`,
  );
  for (const { name } of owned.all(projection.name)) db.exec(`DROP TABLE ${name}`);
  for (const [name, definition] of Object.entries(projection.tables))
    db.exec(
      `CREATE ${definition.startsWith('USING') ? 'VIRTUAL ' : ''}TABLE ${SCHEMA}.${name} ${definition}`,
    );
  saveCursor(db, projection, START);
}

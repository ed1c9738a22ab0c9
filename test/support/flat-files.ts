import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { scratchFolder } from './server.js';
import { Database } from './sqlite.js';
import type { Caller } from './table.js';

/** The rows of a list's CSV, each by its columns' names. */
export async function csvOf(caller: Caller, path: string): Promise<Record<string, string>[]> {
  const text = await caller.get(`${path}${path.includes('?') ? '&' : '?'}format=csv`);
  return parse(text, { columns: true, bom: true });
}

/** Every row of every table in `/tables.sqlite`. */
export async function tablesOf(caller: Caller, query = '') {
  const response = await fetch(caller.urlOf(`/tables.sqlite${query}`), {
    headers: { authorization: `Bearer ${caller.key}` },
  });
  if (!response.ok) throw new Error(`The tables gave ${response.status}: ${await response.text()}`);
  const folder = scratchFolder();
  writeFileSync(join(folder, 'tables.sqlite'), Buffer.from(await response.arrayBuffer()));
  // Attached to a database in memory, whose closing collects no garbage.
  const db = new Database(':memory:');
  try {
    db.prepare('ATTACH ? AS file').run(join(folder, 'tables.sqlite'));
    const names = db
      .prepare<[], { name: string }>("SELECT name FROM file.sqlite_schema WHERE type = 'table'")
      .all();
    const rowsOf = (name) => db.prepare<[], Record<string, unknown>>(`SELECT * FROM file."${name}"`).all();
    return Object.fromEntries(names.map(({ name }) => [name, rowsOf(name).map((row) => ({ ...row }))]));
  } finally {
    db.exec('DETACH file').close();
    rmSync(folder, { recursive: true });
  }
}

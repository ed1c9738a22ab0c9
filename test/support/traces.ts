import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { query } from './postgres.js';
import { postgres, sqlite } from './stores.js';

/** The files in a folder and its subfolders whose bytes hold a word, in any letter case. */
export function filesHolding(word: string, folder: string): string[] {
  try {
    return readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => statSync(join(folder, file)).isFile())
      .filter((file) =>
        readFileSync(join(folder, file), 'latin1').toLowerCase().includes(word.toLowerCase()),
      );
  } catch (error) {
    // A backup has been given its name since the folder was listed.
    if (error.code === 'ENOENT' && existsSync(folder)) return filesHolding(word, folder);
    throw error;
  }
}

/** For SQLite this searches the files' bytes, and for PostgreSQL the table. EventStoreDB is asked for its streams, and its double for all that its scavenges have left. */
export async function storeHolding(word: string, kind, running, store) {
  if (kind === sqlite) return filesHolding(word, dirname(running.url));
  if (kind === postgres) {
    const sql = 'SELECT DISTINCT stream FROM campaign_ledger.events AS e WHERE e::text ILIKE $1';
    return query(running.url, sql, [`%${word}%`]);
  }
  if (running.double) return running.double.log.text().toLowerCase().includes(word) ? ['the log'] : [];
  const holding = [];
  for (const stream of ['catalogue', ...(await store.list('campaign-'))]) {
    const { records } = await store.read(stream, 0, { count: 10_000 });
    if (JSON.stringify(records).toLowerCase().includes(word)) holding.push(stream);
  }
  return holding;
}

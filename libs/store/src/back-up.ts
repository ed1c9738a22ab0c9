import { describeError } from './reasons.js';
import { backUpSqlite } from './sqlite/backup.js';
import { absolutePath, describeStore, parseStoreUrl } from './store-url.js';

const OTHER_WAYS = {
  PostgreSQL: 'this command copies SQLite files only, so use pg_dump',
  EventStoreDB: "this command copies SQLite files only, so use the server's own tools",
};

/**
 * Copies a SQLite store to a file, which is itself a store, and gives that file's full path.
 *
 * @throws Error with one line for the operator, which holds no password
 */
export async function backUpStore(url: string, file: string): Promise<string> {
  let task = describeStore(url);
  try {
    const { kind, target: store } = parseStoreUrl(url);
    if (kind !== 'SQLite') throw new Error(OTHER_WAYS[kind]);
    const backup = backupPath(file);
    task += ` to ${backup}`;
    await backUpSqlite(store, backup);
    return backup;
  } catch (cause) {
    throw new Error(`Cannot back up ${task}: ${describeError(cause)}.`, { cause });
  }
}

function backupPath(file: string): string {
  const typed = file.trim();
  if (/^-?$|[/\\]$|:\/\//.test(typed)) throw new Error('give the name of a file to write, such as backup.db');
  return absolutePath(typed);
}

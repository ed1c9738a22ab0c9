import { AdaptedStore, type Adapter } from './adapter.js';
import { CannotOpenStore } from './errors.js';
import type { EventStore } from './event-store.js';
import { describeError } from './reasons.js';
import { describeStore, parseStoreUrl, type StoreUrl } from './store-url.js';

/**
 * Opens a SQLite file (or `:memory:`), a `postgres://` database or an `esdb://` server, and makes it ready.
 *
 * @throws CannotOpenStore
 */
export async function openStore(url: string): Promise<EventStore> {
  let label = 'the store';
  try {
    const parsed = parseStoreUrl(url);
    label = describeStore(url);
    return new AdaptedStore(await open(parsed));
  } catch (error) {
    // The driver's error is not attached as a cause: some carry the whole URL.
    throw new CannotOpenStore(`Cannot open ${label}: ${describeError(error)}.`);
  }
}

/** Opens a SQLite store or a backup without changing its file. Every write fails. */
export async function openReadOnly(path: string): Promise<EventStore> {
  return new AdaptedStore((await import('./sqlite/sqlite-store.js')).readSqlite(path));
}

/** Each driver is loaded only when its store is chosen. */
async function open({ kind, target }: StoreUrl): Promise<Adapter> {
  switch (kind) {
    case 'SQLite':
      return (await import('./sqlite/sqlite-store.js')).openSqlite(target);
    case 'PostgreSQL':
      return (await import('./postgres/postgres-store.js')).openPostgres(target);
    case 'EventStoreDB':
      return (await import('./eventstoredb/eventstoredb-store.js')).openEventStoreDb(target);
  }
}

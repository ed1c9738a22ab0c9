import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { IS_A_FOLDER } from './reasons.js';

export type StoreKind = 'SQLite' | 'PostgreSQL' | 'EventStoreDB';

const SCHEMES = new Map<string, StoreKind>([
  ['postgres', 'PostgreSQL'],
  ['postgresql', 'PostgreSQL'],
  ['esdb', 'EventStoreDB'],
  ['esdb+discover', 'EventStoreDB'],
  ['kurrentdb', 'EventStoreDB'],
  ['kurrentdb+discover', 'EventStoreDB'],
]);

/** A scheme has two letters or more, which leaves `C:\ledger.db` a path. */
const SCHEME = /^([a-z][a-z\d+.-]+):/i;
/** A connection string that lost its scheme, or is in quotes, must not become a file named after a password. */
const NOT_A_PATH = /:\/\/|:[^/\\]*@|^(?:host|server|user|dbname|password)\s*=|^[\w.-]+:\d+(?:$|[/?,])/i;
const SERVER =
  /^[^:]+:\/\/(?:[^/?#]*@)?((?:(?:[\w.%-]+|\[[\da-f:.]+\])(?::\d{1,5})?,?)?(?:,[\w.:-]+)*)(\/[^?#@]*)?(?:\?[^#]*)?$/i;

export interface StoreUrl {
  readonly kind: StoreKind;
  /** What the driver is given. */
  readonly target: string;
  /** Where the store is, without user, password or options. */
  readonly place: string;
}

/** @throws Error with a reason that quotes nothing of the URL, since any part of a wrong one may be a password */
export function parseStoreUrl(given: string): StoreUrl {
  const url = given.trim();
  if (url === '') throw new Error('its URL is empty');
  if (url === ':memory:') return { kind: 'SQLite', target: url, place: url };

  const scheme = SCHEME.exec(url)?.[1]?.toLowerCase();
  if (scheme === undefined && !NOT_A_PATH.test(url)) {
    if (url.endsWith('/')) throw new Error(IS_A_FOLDER);
    const path = absolutePath(url);
    return { kind: 'SQLite', target: path, place: path };
  }
  const kind = scheme && SCHEMES.get(scheme);
  if (!kind) {
    throw new Error('give a file path, or a URL that starts with postgres://, esdb:// or kurrentdb://');
  }
  const server = SERVER.exec(url);
  // An "@" among the options may be the end of a password that has a "?" in it.
  if (!server || /\?.*@|%(?![\da-f]{2})/i.test(url)) {
    throw new Error(
      `its URL should read ${scheme}://user:password@host:port, with any / ? # @ % in a value percent-encoded`,
    );
  }
  const [, hosts = '', database = ''] = server;
  return { kind, target: scheme + url.slice(scheme.length), place: `${scheme}://${hosts}${database}` };
}

/** No shell expands the "~" of --store=~/ledger.db or of an environment file. */
export function absolutePath(typed: string): string {
  return resolve(typed.replace(/^~(?=\/)/, homedir));
}

/** A label for logs, such as `PostgreSQL at postgres://db:5432/ledger`. It holds no user, password or option. */
export function describeStore(url: string): string {
  try {
    const { kind, place } = parseStoreUrl(url);
    return `${kind} at ${place}`;
  } catch {
    return 'an unrecognised store';
  }
}

/** The file that a store's URL names, if it is a SQLite store on disk. */
export function findSqliteFile(url: string): string | undefined {
  const { kind, target } = parseStoreUrl(url);
  return kind === 'SQLite' && target !== ':memory:' ? target : undefined;
}

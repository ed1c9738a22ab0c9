import { basename, dirname, join, resolve } from 'node:path';
import { Ledger } from '@ledger/ledger';
import { type Cache, describeStore, NO_CACHE, openCache, openStore, sqliteFileOf } from '@ledger/store';
import { destination, type Logger, pino } from 'pino';
import { adminKeyIn } from '../access/admin-key.js';
import { rulebook } from '../rulebook.js';
import { type Server, startServer } from '../server.js';
import { codeVersion } from '../version.js';
import type { ServeOptions } from './options.js';

export interface Serving {
  readonly ledger: Ledger;
  readonly url: string;
  readonly dataFolder: string;
  /** Where the admin key is, for people to read. */
  readonly adminKeyPlace: string;
}

function cacheAt(path: string, log: Logger): Cache {
  if (path === 'off') return NO_CACHE;
  const cache = openCache(path, codeVersion());
  if (!cache) log.warn({ path }, 'cannot open the cache, so restarts and past reads will be slow');
  return cache ?? NO_CACHE;
}

function cannotListen(error: unknown, { host, port }: ServeOptions): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (code === 'EADDRINUSE')
    return new Error(`Port ${port} is in use. Stop what is using it, or choose another with --port.`);
  if (syscall === undefined) return error;
  return new Error(`Cannot listen on ${host}, port ${port} (${code ?? syscall}). Check --host and --port.`);
}

function stopOnSignal(stop: () => Promise<void>, log: Logger): void {
  let stopping = false;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      if (stopping) return;
      stopping = true;
      log.info({ signal }, 'stopping');
      stop().then(
        () => process.exit(0),
        (error: unknown) => {
          log.error({ err: error }, 'could not stop cleanly');
          process.exit(1);
        },
      );
    });
  }
}

/** Opens the store and serves it until a signal comes. */
export async function serve(options: ServeOptions): Promise<Serving> {
  const log = pino(
    { level: options.logLevel, base: null, timestamp: pino.stdTimeFunctions.isoTime },
    destination({ fd: 2, sync: false }),
  );
  const store = await openStore(options.store);
  const file = sqliteFileOf(options.store);
  const dataFolder = resolve(options.data ?? (file ? dirname(file) : 'data'));
  const keyFile = join(dataFolder, 'admin.key');
  const givenKey = process.env.LEDGER_ADMIN_KEY?.trim();
  const adminKey = givenKey || adminKeyIn(keyFile);
  const cache = cacheAt(options.cache ?? join(dataFolder, `${file ? basename(file) : 'ledger'}.cache`), log);
  const ledger = new Ledger({ rulebook, store, cache });

  let server: Server;
  try {
    const corsOrigins = options.cors.split(',').map((origin) => origin.trim().replace(/\/$/, ''));
    server = await startServer(ledger, { ...options, adminKey, corsOrigins, log });
  } catch (error) {
    throw cannotListen(error, options);
  }
  stopOnSignal(async () => {
    await server.close();
    await ledger.close();
    cache.close();
    await store.close();
  }, log);
  log.info({ url: server.url, store: describeStore(options.store) }, 'listening');
  return { ledger, url: server.url, dataFolder, adminKeyPlace: givenKey ? 'LEDGER_ADMIN_KEY' : keyFile };
}

export function welcome({ url, adminKeyPlace }: Serving): string {
  return [
    `Campaign Ledger is listening on ${url}`,
    `  The API's reference is at ${url}/docs`,
    `  The admin key is in ${adminKeyPlace}`,
  ].join('\n');
}

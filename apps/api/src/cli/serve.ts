import { Ledger } from '@ledger/ledger';
import { describeStore, openStore } from '@ledger/store';
import { destination, type Logger, pino } from 'pino';
import { Metrics } from '../monitoring/metrics.js';
import { rulebook } from '../rulebook.js';
import { type Server, startServer } from '../server.js';
import { DataFolder } from './data-folder.js';
import { keyInEnvironment, warnOfEnvironment } from './environment.js';
import { type ServeOptions, SIGN_IN_LIMIT } from './options.js';

/** Within the ten seconds that Docker waits before it kills. Nothing acknowledged depends on a clean stop. */
const STOP_WITHIN_MS = 9000;

/** Lines past this backlog are dropped, so that a log that nobody reads cannot use up the memory. */
const LOG_BACKLOG_BYTES = 16 * 1024 * 1024;

export interface Serving {
  readonly ledger: Ledger;
  readonly url: string;
  readonly dataFolder: string;
  /** Where the admin key is, for people to read. */
  readonly adminKeyPlace: string;
}

function openLog(level: string): Logger {
  const stream = destination({ fd: 2, sync: false, maxLength: LOG_BACKLOG_BYTES });
  // A full disk under the log must not end the server, nor hold up its exit with a flush that cannot finish.
  stream.on('error', () => (stream.flushSync = () => undefined));
  return pino({ level, base: null, timestamp: pino.stdTimeFunctions.isoTime }, stream);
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
      setTimeout(() => {
        log.error('could not stop in time');
        process.exit(1);
      }, STOP_WITHIN_MS);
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
  const log = openLog(options.logLevel);
  const givenKey = keyInEnvironment('LEDGER_ADMIN_KEY');
  const metricsKey = keyInEnvironment('LEDGER_METRICS_KEY');
  const metrics = new Metrics();
  const store = metrics.measuring(await openStore(options.store));
  const folder = new DataFolder(options);
  const adminKey = givenKey ?? folder.adminKey();
  const cache = folder.openCache(log);
  const ledger = new Ledger({ rulebook, store, cache });
  await ledger.listings(); // Read now, so that the first request does not wait for the catalogue.

  let server: Server;
  try {
    const { cors: corsOrigins, signInLimit = options.rateLimit === 0 ? 0 : SIGN_IN_LIMIT } = options;
    server = await startServer(ledger, {
      ...options,
      adminKey,
      metricsKey,
      corsOrigins,
      signInLimit,
      metrics,
      log,
    });
  } catch (error) {
    throw cannotListen(error, options);
  }
  stopOnSignal(async () => {
    await server.close();
    await ledger.close();
    cache.close();
    await store.close();
  }, log);
  warnOfEnvironment(log);
  log.info({ url: server.url, store: describeStore(options.store) }, 'listening');
  return {
    ledger,
    url: server.url,
    dataFolder: folder.path,
    adminKeyPlace: givenKey ? 'LEDGER_ADMIN_KEY' : folder.adminKeyFile,
  };
}

export function welcome({ url, adminKeyPlace }: Serving): string {
  return [
    `Campaign Ledger is listening on ${url}`,
    `  The API's reference is at ${url}/docs`,
    `  The admin key is in ${adminKeyPlace}`,
  ].join('\n');
}

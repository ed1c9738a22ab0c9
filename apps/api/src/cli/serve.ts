import type { AddressInfo } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import { Ledger } from '@ledger/ledger';
import { isOutside } from '@ledger/rulebook';
import { describeStore } from '@ledger/store';
import { destination, type Logger, pino } from 'pino';
import { BackupSchedule } from '../backups/backup-schedule.js';
import type { ServeOptions } from '../config/options.js';
import { lanUrls } from '../http/lan.js';
import { loadRules } from '../rule-sets/load-rules.js';
import { createServer } from '../server.js';
import { DataFolder } from '../storage/data-folder.js';
import { checkStore } from './check-store.js';
import { keyInEnvironment, signingKeyInEnvironment, warnOfEnvironment } from './environment.js';
import { listMissingGames } from './missing-games.js';

/** The deadline for stopping, inside the ten seconds that Docker allows. No acknowledged write needs a clean stop. */
const STOP_WITHIN_MS = 9000;

/** Log lines past this buffer are dropped, so that a log that nobody reads cannot use up the memory. */
const LOG_BACKLOG_BYTES = 16 * 1024 * 1024;

/** Limits garbage to the size of the live heap. By default V8 allows three times that, if memory is plentiful. */
const HEAP_GROWTH = '--heap-growing-percent=100';

export interface RunningServer {
  readonly ledger: Ledger;
  /** A sentence for each game that some campaign needs. Serving does not wait for them. */
  readonly missingGames: Promise<readonly string[]>;
  readonly url: string;
  readonly publicUrl: string | undefined;
  /** With `--lan`, where other devices can reach the server. */
  readonly lan: readonly string[] | undefined;
  readonly dataFolder: string;
  /** The folder for automatic backups, if they are made. */
  readonly backups: string | undefined;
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
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) {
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

function formatUrl(host: string, { port }: AddressInfo): string {
  const name = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${port}`;
}

/** Opens the store and serves it until a signal comes. */
export async function serve(given: ServeOptions, { isDemo = false } = {}): Promise<RunningServer> {
  const { publicUrl, ...rest } = given;
  const flags: ServeOptions = {
    ...rest,
    ...(given.lan && { host: '0.0.0.0' }),
    ...(publicUrl && { publicUrl }),
  };
  setFlagsFromString(HEAP_GROWTH);
  const log = openLog(flags.logLevel);
  const adminKey = keyInEnvironment('LEDGER_ADMIN_KEY');
  const metricsKey = keyInEnvironment('LEDGER_METRICS_KEY');
  const signingKey = signingKeyInEnvironment();
  const { rulebook, outsideCode } = await loadRules(flags.rules, (err) => log.error({ err }, 'rule-failed'));
  if (flags.rules?.length) (await import('./check-routes.js')).checkRoutes(rulebook);
  await checkStore(flags, isDemo);
  const options = { ...flags, adminKey, metricsKey, signingKey };
  const app = await createServer({ options, rulebook, outsideCode, log });
  try {
    await app.listen(flags.port, flags.host);
  } catch (error) {
    throw cannotListen(error, flags);
  }
  stopOnSignal(() => app.close(), log);
  warnOfEnvironment(log);
  const address = app.getHttpServer().address() as AddressInfo;
  const url = formatUrl(flags.host, address);
  log.info({ url, store: describeStore(flags.store) }, 'listening');
  const folder = app.get(DataFolder);
  const plan = app.get<BackupSchedule, BackupSchedule | null>(BackupSchedule)?.plan;
  const ledger = app.get(Ledger);
  return {
    ledger,
    missingGames: listMissingGames(ledger, folder.path).catch((err: unknown) => {
      log.warn({ err }, 'cannot tell whether a campaign lacks its game');
      return [];
    }),
    url,
    publicUrl: flags.publicUrl,
    lan: flags.lan ? lanUrls(address.port) : undefined,
    dataFolder: folder.path,
    backups: plan?.isAutomatic ? plan.root : undefined,
    adminKeyPlace: adminKey ? 'LEDGER_ADMIN_KEY' : folder.adminKeyFile,
  };
}

function lanLine(urls: readonly string[]): string {
  return urls.length > 0
    ? `  Phones on this network can open ${urls.join(' or ')}`
    : '  This computer is on no network, so phones cannot reach it yet';
}

export function welcome({ ledger, url, publicUrl, lan, backups, adminKeyPlace }: RunningServer): string {
  return [
    `Campaign Ledger is listening on ${url}`,
    ...(publicUrl ? [`  Players open ${publicUrl}`] : []),
    ...(lan ? [lanLine(lan)] : []),
    `  The API's reference is at ${url}/docs`,
    `  The admin key is in ${adminKeyPlace}`,
    ...ledger.rulebook.ruleSets
      .filter(isOutside)
      .map(({ title, name, version }) => `  ${title} is loaded: ${name}, version ${version}`),
    ...(backups ? [`  Backups go to ${backups}`] : []),
  ].join('\n');
}

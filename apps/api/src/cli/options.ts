import { isIP } from 'node:net';
import { InvalidArgumentError, Option } from 'commander';
import {
  COSTLY_LIMIT,
  DEFAULT_STORE,
  FORK_LIMIT,
  type ServeOptions,
  SIGN_IN_LIMIT,
} from '../config/options.js';

function must(be: string): never {
  throw new InvalidArgumentError(`It must be ${be}.`);
}

export function wholeNumber(min: number, max: number): (typed: string) => number {
  return (typed) =>
    /^\d+$/.test(typed.trim()) && Number(typed) >= min && Number(typed) <= max
      ? Number(typed)
      : must(`a whole number from ${min} to ${max}`);
}

/** Parses a switch. Commander would turn one on for any value of its variable, even "no". */
function yesOrNo(typed: string): boolean {
  const word = typed.trim().toLowerCase();
  if (['yes', 'true', '1'].includes(word)) return true;
  return ['no', 'false', '0', ''].includes(word) ? false : must('yes or no');
}

const limit = wholeNumber(0, 1_000_000_000);

/** A blank host would mean every address, and a blank folder the current one. */
const notBlank = (typed: string) => typed.trim() || must('given, or left out altogether');

/** The server replaces a cache file that does not open, so the name must not be some other file's by mistake. */
const cacheFile = (typed: string) =>
  /^off$|\.cache$/.test(typed.trim()) ? typed.trim() : must('"off", or a file name that ends in .cache');

/** A folder named "no" is never what was meant. */
const backupsFolder = (typed: string) =>
  /^(off|no|none|false|0)$/i.test(typed.trim()) ? 'off' : notBlank(typed);

const splitList = (typed: string) => typed.split(/[\s,]+/).filter(Boolean);

/** Parses origins into the form that browsers send: lower case, with no default port and no final slash. */
function origins(typed: string): string[] {
  return splitList(typed).map((item) => {
    if (item === '*') return item;
    const url = /^[a-z-]+:\/\/[^/*?#@]+\/?$/i.test(item) && URL.canParse(item) ? new URL(item) : undefined;
    return url ? `${url.protocol}//${url.host}` : must('*, or origins such as https://table.example');
  });
}

/** Parses the address that people open. One that is pasted without its scheme is a tunnel's or a proxy's, and so is HTTPS. */
function publicUrl(typed: string): string {
  // A compose file passes on a variable that is not set as a blank one.
  if (typed.trim() === '') return '';
  const text = typed.trim().replace(/^(?![a-z]+:\/)(?=[^/:]+\.[a-z]+(:\d+)?(\/|$))/i, 'https://');
  const url = /^https?:\/\/[^\s?#@]+$/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  return (
    url?.href.replace(/\/+$/, '') ??
    must('an address that starts with https:// or http://, with no ?, # or @')
  );
}

function isRange(item: string): boolean {
  const [, address = '', bits = '1'] = /^([^/]+)(?:\/(\d+))?$/.exec(item) ?? [];
  const version = isIP(address);
  return version !== 0 && Number(bits) >= 1 && Number(bits) <= (version === 4 ? 32 : 128);
}

function ranges(typed: string): string[] {
  const items = splitList(typed);
  return items.every(isRange) ? items : must('addresses or ranges, such as 127.0.0.1 or 10.0.0.0/8');
}

/** Every flag has a variable of the same name: `--log-level` has `LEDGER_LOG_LEVEL`. */
function option(flags: string, description: string): Option {
  const made = new Option(flags, description);
  return made.env(`LEDGER_${made.name().toUpperCase().replaceAll('-', '_')}`);
}

export function storeOption(description: string): Option {
  return option('--store <url>', description).default(DEFAULT_STORE);
}

export function backupsOption(): Option {
  return option(
    '--backups <folder>',
    `for a SQLite store's automatic backups, or "off" (default: in your user's data folder for a store in data, else beside the store)`,
  ).argParser(backupsFolder);
}

/** A path may have spaces in it, so only commas separate. */
export function rulesOption(): Option {
  return option(
    '--rules <module>',
    'a game or a read model to load: a file, a folder or a package. Repeat it, or put commas between',
  ).argParser((typed, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    ...typed.split(',').flatMap((one) => one.trim() || []),
  ]);
}

export function serveOptions({ logLevel }: Pick<ServeOptions, 'logLevel'>): Option[] {
  return [
    option('--port <number>', 'the port to listen on; 0 takes any free one')
      .default(3000)
      .argParser(wholeNumber(0, 65_535)),
    option('--host <address>', 'the address to listen on').default('127.0.0.1').argParser(notBlank),
    option('--lan [yes|no]', 'let phones on this network in: listen on every address, in place of --host')
      .preset('yes')
      .argParser(yesOrNo),
    option('--public-url <url>', 'where players reach the server, for every link and QR code').argParser(
      publicUrl,
    ),
    storeOption('a SQLite file, postgres://… or esdb://…'),
    option('--new [yes|no]', 'make an empty store if there is none, although there are backups of one')
      .preset('yes')
      .argParser(yesOrNo),
    backupsOption(),
    rulesOption(),
    option(
      '--data <folder>',
      "for the admin key and the cache (default: the SQLite file's folder, else data)",
    ).argParser(notBlank),
    option(
      '--cache <file>',
      'checkpoints, which are safe to delete, or "off" (default: in the data folder)',
    ).argParser(cacheFile),
    option('--cors <origins>', 'the origins that browsers may call from, with commas between')
      .default(['*'], '*')
      .argParser(origins),
    option('--rate-limit <number>', 'requests a minute for each member; 0 for no limit')
      .default(12_000)
      .argParser(limit),
    option(
      '--sign-in-limit <number>',
      `failed sign-ins a minute for each address; 0 for no limit (default: ${SIGN_IN_LIMIT}, or 0 if --rate-limit is)`,
    ).argParser(limit),
    option(
      '--costly-limit <number>',
      `verifications, exports, recaps and the like a minute for each campaign; 0 for no limit (default: ${COSTLY_LIMIT}, or 0 if --rate-limit is)`,
    ).argParser(limit),
    option(
      '--fork-limit <megabytes>',
      `history that a campaign's forks may copy in a day; 0 for no limit (default: ${FORK_LIMIT}, or 0 if --rate-limit is)`,
    ).argParser(limit),
    option('--max-streams <number>', 'streams open at once for each member; 0 for no limit')
      .default(1000)
      .argParser(limit),
    option(
      '--trust-proxy <addresses>',
      'the proxies whose X-Forwarded-For is believed: addresses or ranges, with commas between',
    ).argParser(ranges),
    option('--client-timeout <seconds>', 'how long a client may keep the server waiting')
      .default(30)
      .argParser(wholeNumber(1, 3600)),
    option('--heartbeat <seconds>', 'how often a stream sends a comment, so that proxies keep it open')
      .default(15)
      .argParser(wholeNumber(1, 3600)),
    option(
      '--webhooks-allow <addresses>',
      'where webhooks may go besides public addresses: addresses or ranges, with commas between',
    ).argParser(ranges),
    option('--webhooks-timeout <seconds>', "how long a webhook's receiver has to answer")
      .default(15)
      .argParser(wholeNumber(1, 300)),
    option('--log-level <level>', 'how much to log, as JSON lines on standard error')
      .choices(['silent', 'error', 'warn', 'info', 'debug'])
      .default(logLevel),
  ];
}

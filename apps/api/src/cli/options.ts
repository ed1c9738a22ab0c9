import { InvalidArgumentError, Option } from 'commander';

export interface ServeOptions {
  readonly port: number;
  readonly host: string;
  readonly store: string;
  readonly data?: string;
  readonly cache?: string;
  readonly cors: string;
  readonly logLevel: string;
}

function wholeNumber(max: number): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed.trim()) && Number(typed) <= max) return Number(typed);
    throw new InvalidArgumentError(`It must be a whole number from 0 to ${max}.`);
  };
}

/** Every flag has a variable of the same name: `--log-level` has `LEDGER_LOG_LEVEL`. */
function option(flags: string, description: string): Option {
  const made = new Option(flags, description);
  return made.env(`LEDGER_${made.name().toUpperCase().replaceAll('-', '_')}`);
}

export function serveOptions({ logLevel }: Pick<ServeOptions, 'logLevel'>): Option[] {
  return [
    option('--port <number>', 'the port to listen on; 0 takes any free one')
      .default(3000)
      .argParser(wholeNumber(65_535)),
    option('--host <address>', 'the address to listen on').default('127.0.0.1'),
    option('--store <url>', 'a SQLite file, postgres://… or esdb://…').default('data/ledger.db'),
    option(
      '--data <folder>',
      "for the admin key and the cache (default: the SQLite file's folder, else data)",
    ),
    option('--cache <file>', 'checkpoints, which are safe to delete, or "off" (default: in the data folder)'),
    option('--cors <origins>', 'the origins that browsers may call from, with commas between').default('*'),
    option('--log-level <level>', 'how much to log, as JSON lines on standard error')
      .choices(['silent', 'error', 'warn', 'info', 'debug'])
      .default(logLevel),
  ];
}

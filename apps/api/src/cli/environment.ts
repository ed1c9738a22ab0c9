import type { Logger } from 'pino';
import { SigningKey } from '../config/signing-key.js';
import { serveOptions } from './options.js';

const KEY_VARIABLES = ['LEDGER_ADMIN_KEY', 'LEDGER_METRICS_KEY'] as const;
const SHORTEST_SAFE_KEY = 20;

/** Keys have no flags, since anyone on the machine can read a command line. */
export function keyInEnvironment(name: (typeof KEY_VARIABLES)[number]): string | undefined {
  const key = process.env[name]?.trim();
  if (!key) return undefined;
  if (/^[ -~]+$/.test(key)) return key;
  throw new Error(
    `${name} must be one line of ASCII letters, digits and punctuation, to travel in a header.`,
  );
}

export function signingKeyInEnvironment(): SigningKey | undefined {
  const text = process.env.LEDGER_SIGNING_KEY?.trim();
  if (!text) return undefined;
  const key = SigningKey.parse(text);
  if (key) return key;
  throw new Error(
    'LEDGER_SIGNING_KEY must be a whole key from `campaign-ledger keygen`, starting with PRIVATE+KEY+.',
  );
}

/** Warns of misspelt variables and short keys. Neither stops the start: other programs and Kubernetes set LEDGER_ variables too. */
export function warnOfEnvironment(log: Logger): void {
  const known = new Set([
    ...KEY_VARIABLES,
    'LEDGER_SIGNING_KEY',
    // Those of `watch` and `import-log`.
    'LEDGER_MEMBER_KEY',
    'LEDGER_URL',
    'LEDGER_KEY',
    ...serveOptions({ logLevel: 'info' }).map(({ envVar }) => envVar),
  ]);
  for (const variable of Object.keys(process.env)) {
    if (/^LEDGER_(?!TEST_)/.test(variable) && !known.has(variable))
      log.warn({ variable }, 'ignoring an unknown variable');
  }
  for (const variable of KEY_VARIABLES) {
    const length = keyInEnvironment(variable)?.length ?? Infinity;
    if (length < SHORTEST_SAFE_KEY)
      log.warn({ variable }, `a key under ${SHORTEST_SAFE_KEY} characters may be guessed`);
  }
}

/** The flags of `serve` and `demo`. */
export interface ServeOptions {
  readonly port: number;
  readonly host: string;
  readonly lan?: boolean;
  /** Without a final slash. */
  readonly publicUrl?: string;
  readonly store: string;
  /** Whether to make an empty store although there are backups of one. */
  readonly new?: boolean;
  /** A folder, or `off`. */
  readonly backups?: string;
  /** The modules of games and read models from outside. */
  readonly rules?: readonly string[];
  readonly data?: string;
  readonly cache?: string;
  readonly cors: readonly string[];
  readonly rateLimit: number;
  readonly signInLimit?: number;
  readonly costlyLimit?: number;
  /** In megabytes. */
  readonly forkLimit?: number;
  readonly maxStreams: number;
  readonly trustProxy?: readonly string[];
  /** In seconds. */
  readonly clientTimeout: number;
  /** In seconds. */
  readonly heartbeat: number;
  readonly webhooksAllow?: readonly string[];
  /** In seconds. */
  readonly webhooksTimeout: number;
  readonly logLevel: string;
}

/** Those that the commands for backups take too. */
export type StoreOptions = Pick<ServeOptions, 'store' | 'backups'>;

export const DEFAULT_STORE = 'data/ledger.db';
export const SIGN_IN_LIMIT = 60;
export const COSTLY_LIMIT = 300;
export const FORK_LIMIT = 250;

/** The limits that `--rate-limit 0` turns off too, unless their own flags are given. */
export function resolveLimits({ rateLimit, signInLimit, costlyLimit, forkLimit }: ServeOptions) {
  const byDefault = (limit: number) => (rateLimit === 0 ? 0 : limit);
  return {
    signInLimit: signInLimit ?? byDefault(SIGN_IN_LIMIT),
    costlyLimit: costlyLimit ?? byDefault(COSTLY_LIMIT),
    forkLimit: forkLimit ?? byDefault(FORK_LIMIT),
  };
}

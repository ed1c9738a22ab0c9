import { type LedgerError, LedgerProblem, NotALedger } from './errors.js';

const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 8000;

/** An error page may ask for an hour, and be gone in seconds. */
const LONGEST_PROXY_WAIT_MS = 60_000;

const TOO_LARGE = 413;
const TOO_FAST = 429;

/** A proxy that answers is there, and may be waiting for its tunnel to reconnect. Six retries take 8 to 16 seconds. */
export const defaultRetries = (error: LedgerError): number => (error instanceof NotALedger ? 6 : 3);

/** Whether a failure may be temporary, so that a retry could succeed. A tunnel that is down may answer with any status. */
export function isTransient(error: LedgerError): boolean {
  if (error instanceof NotALedger) return error.proxyStatus !== TOO_LARGE;
  if (!(error instanceof LedgerProblem)) return true;
  return error.status === TOO_FAST || error.problem.retryAfter !== undefined;
}

/** Whether a write that failed with this error may have been applied all the same. */
export function mayHaveBeenApplied(error: LedgerError): boolean {
  if (error instanceof NotALedger) return ![TOO_LARGE, TOO_FAST].includes(error.proxyStatus);
  if (!(error instanceof LedgerProblem)) return true;
  return error.status >= 500 && (error.status !== 503 || error.code === 'outcome-unknown');
}

export function askedWaitMs(error: LedgerError | undefined): number {
  if (error instanceof LedgerProblem) return (error.problem.retryAfter ?? 0) * 1000;
  return error instanceof NotALedger ? Math.min(error.retryAfter * 1000, LONGEST_PROXY_WAIT_MS) : 0;
}

/**
 * How long to wait before a retry. It doubles with each failure, and is partly random so that clients do not all
 * retry at once.
 */
export function backoffMs(error: LedgerError | undefined, earlierFailures: number): number {
  const pause = Math.min(FIRST_BACKOFF_MS * 2 ** earlierFailures, LONGEST_BACKOFF_MS);
  return Math.max(askedWaitMs(error), pause * (0.5 + Math.random() / 2));
}

/** Ends early if the signal aborts. */
export function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', wake);
  });
}

/** Why a request was given up on. */
export class TimedOut extends Error {}

/** One request’s abort signal. It aborts when the caller’s does, or when a wait passed to `within` times out. */
export class RequestTimeout {
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;
  private readonly abort = () => this.controller.abort(this.caller?.reason);

  constructor(private readonly caller: AbortSignal | undefined) {
    if (caller?.aborted) this.abort();
    caller?.addEventListener('abort', this.abort);
  }

  async within<T>(ms: number, work: Promise<T>): Promise<T> {
    if (ms === Infinity) return work;
    const timer = setTimeout(() => this.controller.abort(new TimedOut(`Nothing came for ${ms} ms.`)), ms);
    try {
      return await work;
    } catch (error) {
      // A body that is being read may fail with an error of its own, in place of the reason.
      this.signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  release(): void {
    this.caller?.removeEventListener('abort', this.abort);
  }

  close(): void {
    this.release();
    this.controller.abort();
  }
}

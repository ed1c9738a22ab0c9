import type { CallOptions } from './connection.js';
import { LedgerError, LedgerProblem } from './errors.js';
import { backoffMs, isTransient, sleep } from './retry.js';
import type { StreamOptions } from './stream.js';

export interface LiveOptions extends Omit<StreamOptions, 'after'> {
  /**
   * Told when the view is unknown or closed to this key, as after an undo of a character's creation. The loop then
   * waits for the view to come back. Without this it throws the problem.
   */
  readonly onMissing?: ((problem: LedgerProblem) => void) | undefined;
}

export interface LiveSource<Shown> {
  read(options: CallOptions): Promise<Shown>;
  stream(options: StreamOptions): AsyncIterable<unknown>;
}

/** Remembers that a view may have changed. However often it is raised meanwhile, the reader wakes once. */
class StaleFlag {
  private isRaised = true;
  private wake: (() => void) | undefined;

  readonly raise = (): void => {
    this.isRaised = true;
    this.wake?.();
  };

  async take(): Promise<void> {
    if (!this.isRaised) await new Promise<void>((resolve) => (this.wake = resolve));
    this.isRaised = false;
  }
}

const hasStatus = (error: unknown, ...statuses: number[]): error is LedgerProblem =>
  error instanceof LedgerProblem && statuses.includes(error.status);

/** Calls back for each entry, and for each new connection, since the view may have changed before it opened. */
async function watch(
  source: LiveSource<unknown>,
  options: StreamOptions,
  onChange: () => void,
): Promise<void> {
  let hasOpened = false;
  const isCutShort = (error: unknown) => hasOpened && hasStatus(error, 400);
  const onState: StreamOptions['onState'] = (state, error) => {
    if (state === 'open') {
      hasOpened = true;
      onChange();
    }
    if (!(state === 'closed' && isCutShort(error))) options.onState?.(state, error);
  };
  try {
    const entries = source.stream({ ...options, onState })[Symbol.asyncIterator]();
    while (!(await entries.next()).done) onChange();
  } catch (error) {
    // A ledger that was restored from a backup ends before the stream's position. A new stream starts at its head.
    if (!isCutShort(error)) throw error;
    await watch(source, options, onChange);
  }
}

/** Reads the view, or why it is missing. It retries while the server is away, and gives undefined once aborted. */
async function readPatiently<Shown>(source: LiveSource<Shown>, signal: AbortSignal) {
  for (let failures = 0; ; failures++) {
    try {
      return { view: await source.read({ signal }) };
    } catch (error) {
      if (signal.aborted) return undefined;
      if (hasStatus(error, 403, 404)) return { missing: error };
      if (!(error instanceof LedgerError && isTransient(error))) throw error;
      await sleep(backoffMs(error, failures), signal);
    }
  }
}

/**
 * Yields a view at once, and again whenever it differs. The stream only tells when to read again. The server works the
 * view out, so the client copies no rule, and an undo or a change of rights needs no special case.
 */
export async function* liveView<Shown>(
  source: LiveSource<Shown>,
  { onMissing, signal: callers, ...options }: LiveOptions,
): AsyncGenerator<Shown, void> {
  if (callers?.aborted) return;
  const stopper = new AbortController();
  const { signal } = stopper;
  const stale = new StaleFlag();
  const stop = () => {
    stopper.abort();
    stale.raise();
  };
  callers?.addEventListener('abort', stop);
  const watching = watch(source, { ...options, signal }, stale.raise);
  const stopped = watching.then(stop, stop);
  try {
    for (let last: string | undefined; ;) {
      await stale.take();
      const read = await readPatiently(source, signal);
      if (!read || signal.aborted) break;
      const now = read.missing ? read.missing.code : JSON.stringify(read.view);
      if (now === last) continue;
      last = now;
      if (!read.missing) yield read.view;
      else if (onMissing) onMissing(read.missing);
      else throw read.missing;
    }
    // This throws if the stream was refused for good.
    await watching;
  } finally {
    callers?.removeEventListener('abort', stop);
    stop();
    await stopped;
  }
}

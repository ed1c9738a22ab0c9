import type { Call, CallOptions, Connection } from './connection.js';
import { type LedgerError, LedgerProblem } from './errors.js';
import { readEventStream } from './event-stream.js';
import { backoffMs, isTransient, sleep, TimedOut } from './retry.js';
import type { Entry } from './shapes.js';

/** It is `open` while entries get through, whether by a stream or by polling. */
export type StreamState = 'connecting' | 'open' | 'reconnecting' | 'closed';

export interface StreamOptions extends CallOptions {
  /** Start after this position. A live stream starts at the head by default, and a replay with its session. */
  readonly after?: number | undefined;
  /** Told of each change, with the error that caused it, if one did. */
  readonly onState?: ((state: StreamState, error?: LedgerError) => void) | undefined;
  /** A stream that is silent for this long gives way to polling; 6,000 by default. The heartbeat is set to suit. */
  readonly silenceMs?: number | undefined;
}

export interface ReplayOptions extends StreamOptions {
  /** How many times faster than it was played; 1 by default. */
  readonly speed?: number | undefined;
  /** `starred` for the starred entries alone. */
  readonly only?: 'starred' | undefined;
}

/** An entry, a sign that entries would get through, or the end of a replay. */
type Arrival = Entry | 'open' | 'end';

/** Two ways to get the same entries. */
export interface EntrySource {
  readonly stream: Call;
  /** The position to start after, if the caller gave none. */
  start(signal: AbortSignal | undefined): Promise<number>;
  /** It returns when the stream is worth opening again, which it does not try for `avoidStreamMs`. */
  poll(options: CallOptions & { after: number; avoidStreamMs: number }): AsyncIterable<Arrival>;
}

const SILENCE_MS = 6000;

/** A connection that ends sooner than this with no entry counts as a failure, so the backoff goes on growing. */
const STABLE_CONNECTION_MS = 5000;

/** Some proxies hold a stream only after a while. So each time one falls silent, the next is put off for twice as long. */
const AVOID_STREAM_MS = { first: 5000, longest: 300_000 };

async function* streamed(connection: Connection, call: Call, silenceMs: number): AsyncGenerator<Arrival> {
  for await (const messages of readEventStream(connection, call, silenceMs)) {
    yield 'open';
    for (const { event = 'message', data } of messages) {
      if (event === 'end') yield 'end';
      if (event === 'message') yield JSON.parse(data) as Entry;
    }
  }
}

/**
 * Each entry once and in order, over as many connections as it takes. It polls while a stream does not get through. It
 * returns when the signal aborts or a replay is over, and throws when the ledger refuses for good, as it does a revoked key.
 */
export async function* entriesFrom(
  connection: Connection,
  source: EntrySource,
  { after, signal, onState, silenceMs = SILENCE_MS }: StreamOptions,
): AsyncGenerator<Entry, void> {
  const stopped = () => signal?.aborted === true;
  let cursor = after;
  let refusal: LedgerError | undefined;
  let [isOpen, polls, avoidStreamMs] = [false, false, 0];
  onState?.('connecting');
  try {
    for (let failures = 0; !stopped();) {
      let error: LedgerError | undefined;
      let openedAt = Infinity;
      try {
        cursor ??= await source.start(signal);
        const call = { ...source.stream, query: { ...source.stream.query, after: cursor }, signal };
        const arrivals = polls
          ? source.poll({ after: cursor, signal, avoidStreamMs })
          : streamed(connection, call, silenceMs);
        for await (const arrival of arrivals) {
          if (arrival === 'end' || stopped()) return;
          openedAt = Math.min(openedAt, Date.now());
          if (!isOpen) onState?.('open');
          isOpen = true;
          if (arrival === 'open') continue;
          [cursor, failures] = [arrival.seq, 0];
          yield arrival;
        }
      } catch (thrown) {
        if (stopped()) return;
        error = connection.toLedgerError(thrown);
        if (error instanceof LedgerProblem && !isTransient(error)) throw (refusal = error);
      }
      const openMs = Date.now() - openedAt;
      if (openMs >= STABLE_CONNECTION_MS) failures = 0;
      if (!polls && openMs >= AVOID_STREAM_MS.longest) avoidStreamMs = 0;

      if (polls && !error) polls = false;
      else if (!polls && error?.cause instanceof TimedOut) {
        polls = true;
        avoidStreamMs = Math.min(2 * avoidStreamMs || AVOID_STREAM_MS.first, AVOID_STREAM_MS.longest);
      } else {
        // A proxy may turn down streams, or cut each one short, and pass everything else.
        polls ||= !(error instanceof LedgerProblem) && (openedAt === Infinity || failures > 1);
        isOpen = false;
        onState?.('reconnecting', error);
        await sleep(backoffMs(error, failures++), signal);
      }
    }
  } finally {
    onState?.('closed', refusal);
  }
}

import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { type Call, type CallOptions, type Connection, readSeq } from './connection.js';
import { type LedgerError, LedgerProblem, unexpected } from './errors.js';
import { RequestTimeout, isTransient, backoffMs, sleep } from './retry.js';
import type { Entry } from './shapes.js';

export type StreamState = 'connecting' | 'open' | 'reconnecting' | 'closed';

export interface StreamOptions extends CallOptions {
  /** Start after this position. A live stream starts at the head by default, and a replay with its session. */
  readonly after?: number | undefined;
  /** Told of each change, with the error that caused it, if one did. */
  readonly onState?: ((state: StreamState, error?: LedgerError) => void) | undefined;
  /** A connection that is silent for this long is replaced; 40,000 by default. Heartbeats come every 15,000. */
  readonly silenceMs?: number | undefined;
}

export interface ReplayOptions extends StreamOptions {
  /** How many times faster than it was played; 1 by default. */
  readonly speed?: number | undefined;
  /** `starred` for the starred entries alone. */
  readonly only?: 'starred' | undefined;
}

const SILENCE_MS = 40_000;
const NO_CONTENT = 204;

/** A connection that ends sooner than this with no entry counts as a failure, so the backoff goes on growing. */
const STABLE_CONNECTION_MS = 5000;

/** Only time spent waiting for the server counts as silence, so a reader may take as long as it likes. */
async function* readMessages(response: Response, timeout: RequestTimeout, silenceMs: number) {
  if (!response.body || !response.headers.get('content-type')?.startsWith('text/event-stream'))
    throw unexpected(response);
  const messages: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => messages.push(message) });
  const decoder = new TextDecoder();
  const reader = response.body.getReader();
  for (;;) {
    const { done, value } = await timeout.within(silenceMs, reader.read());
    if (done) return;
    parser.feed(decoder.decode(value, { stream: true }));
    yield* messages.splice(0);
  }
}

/**
 * Each entry once and in order, over as many connections as it takes. It returns when the signal aborts or a replay
 * is over, and throws when the server refuses for good, as it does a revoked key.
 */
export async function* entriesFrom(
  connection: Connection,
  source: Pick<Call, 'path' | 'query' | 'getSeen'> & { readonly live: boolean },
  { after, speed, only, signal, onState, silenceMs = SILENCE_MS }: ReplayOptions,
): AsyncGenerator<Entry, void> {
  const stopped = () => signal?.aborted === true;
  let cursor = after;
  let refusal: LedgerError | undefined;
  onState?.('connecting');
  try {
    for (let failures = 0; !stopped(); failures++) {
      const timeout = new RequestTimeout(signal);
      let error: LedgerError | undefined;
      let openedAt = Infinity;
      try {
        const opening = connection.request(
          { ...source, query: { ...source.query, after: cursor, speed, only } },
          timeout.signal,
        );
        const response = await timeout.within(Math.min(silenceMs, connection.timeoutMs), opening);
        if (response.status === NO_CONTENT) return;
        if (source.live) cursor ??= readSeq(response);
        openedAt = Date.now();
        onState?.('open');
        for await (const { event = 'message', data } of readMessages(response, timeout, silenceMs)) {
          if (event === 'end' || stopped()) return;
          if (event !== 'message') continue;
          const entry = JSON.parse(data) as Entry;
          [cursor, failures] = [entry.seq, 0];
          yield entry;
        }
      } catch (thrown) {
        if (stopped()) return;
        error = connection.toLedgerError(thrown);
        if (error instanceof LedgerProblem && !isTransient(error)) throw (refusal = error);
      } finally {
        timeout.close();
      }
      if (Date.now() - openedAt >= STABLE_CONNECTION_MS) failures = 0;
      onState?.('reconnecting', error);
      await sleep(backoffMs(error, failures), signal);
    }
  } finally {
    onState?.('closed', refusal);
  }
}

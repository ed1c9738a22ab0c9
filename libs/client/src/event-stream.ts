import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { Call, Connection } from './connection.js';
import { NO_CONTENT, ofType } from './responses.js';
import { RequestTimeout } from './retry.js';

/** The server opens a stream with a few bytes at once. If they take longer than this, a proxy may be holding them. */
export const OPENING_MS = 2000;

/** The server is asked for this many heartbeats in the time that counts as silence. */
const HEARTBEATS = 3;

/**
 * One connection's messages, as many at a time as arrive together, which for a heartbeat is none. It throws if the
 * connection falls silent. Only time spent waiting for the server counts, so a reader may take as long as it likes.
 */
export async function* readEventStream(
  connection: Connection,
  call: Call,
  silenceMs: number,
): AsyncGenerator<Pick<EventSourceMessage, 'event' | 'data'>[], void> {
  const timeout = new RequestTimeout(call.signal);
  const heartbeat = Math.max(1, Math.floor(Math.min(silenceMs, 3_600_000) / HEARTBEATS / 1000));
  try {
    const opening = connection.request({ ...call, query: { ...call.query, heartbeat } }, timeout.signal);
    const response = await timeout.within(OPENING_MS, opening);
    if (response.status === NO_CONTENT) {
      yield [{ event: 'end', data: '' }];
      return;
    }
    const reader = (await ofType('text/event-stream')(response)).body?.getReader();
    const messages: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (message) => messages.push(message) });
    const decoder = new TextDecoder();
    for (let patience = OPENING_MS; reader; patience = silenceMs) {
      const { done, value } = await timeout.within(patience, reader.read());
      if (done) return;
      parser.feed(decoder.decode(value, { stream: true }));
      yield messages.splice(0);
    }
  } finally {
    timeout.close();
  }
}

/** Whether a stream gets through as it is sent: its opening, and then two heartbeats. */
export async function getsThrough(connection: Connection, call: Call): Promise<boolean> {
  const arrivals = readEventStream(connection, call, OPENING_MS);
  try {
    for (let count = 0; count < 3; count++) if ((await arrivals.next()).done) return false;
    return true;
  } catch {
    return false;
  } finally {
    await arrivals.return();
  }
}

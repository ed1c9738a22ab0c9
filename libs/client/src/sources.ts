import type { Call, Connection } from './connection.js';
import { getsThrough } from './event-stream.js';
import { asJson, readSeq } from './responses.js';
import { RequestTimeout, sleep } from './retry.js';
import type { Entry } from './shapes.js';
import type { EntrySource, ReplayOptions } from './stream.js';

const POLL_MS = 1000;

/** While polling, the pause between two tries of the stream. */
const TRY_STREAM_MS = 15_000;

/** As in the server's own replay. */
const LONGEST_PAUSE_MS = 5000;

/** Makes a call to a path under one campaign. */
type Target = (path: string, query?: object) => Call;

/** What a stream would send after a position, from ordinary requests. */
function list(connection: Connection, target: Target, query: object, signal: AbortSignal | undefined) {
  return connection.items<Entry>({
    ...target('/entries', { ...query, streamed: true }),
    signal,
    noRetry: true,
  });
}

/** Resolves once a stream gets through, or the call's signal aborts. */
async function waitForStream(connection: Connection, call: Call, firstPauseMs: number): Promise<void> {
  await sleep(firstPauseMs, call.signal);
  while (!call.signal?.aborted && !(await getsThrough(connection, call)))
    await sleep(TRY_STREAM_MS, call.signal);
}

/** A campaign's new entries. It is polled only until its stream gets through again. */
export function liveSource(connection: Connection, target: Target): EntrySource {
  const stream = target('/stream');
  return {
    stream,
    start: (signal) =>
      connection.call({ ...target('/'), signal, noRetry: true }, async (response) => {
        await asJson(response);
        return readSeq(response);
      }),
    async *poll({ after, signal, avoidStreamMs }) {
      const polling = new RequestTimeout(signal);
      let waiting: Promise<void> | undefined;
      try {
        for (let cursor = after; !polling.signal.aborted;) {
          for await (const entry of list(connection, target, { after: cursor }, signal)) {
            cursor = entry.seq;
            yield entry;
          }
          yield 'open';
          waiting ??= waitForStream(connection, { ...stream, signal: polling.signal }, avoidStreamMs).then(
            () => polling.close(),
          );
          await sleep(POLL_MS, polling.signal);
        }
      } finally {
        polling.close();
      }
    },
  };
}

/** A session's entries. Without a stream the client keeps their pace itself, to the end. */
export function replaySource(
  connection: Connection,
  target: Target,
  session: number,
  { speed, only }: ReplayOptions,
): EntrySource {
  const filter = { session, undone: false, imported: false, starred: only && true };
  return {
    stream: target(`/sessions/${session}/replay`, { speed, only }),
    start: () => Promise.resolve(0),
    async *poll({ after, signal }) {
      let previous: number | undefined;
      for await (const entry of list(connection, target, { ...filter, after }, signal)) {
        const at = Date.parse(entry.at);
        await sleep(Math.min((at - (previous ?? at)) / (speed ?? 1), LONGEST_PAUSE_MS), signal);
        previous = at;
        yield entry;
      }
      yield 'end';
    },
  };
}

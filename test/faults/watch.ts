import type { Caller } from '@test/table';
import { EventSource } from 'eventsource';
import { afterTest } from '../store/cleanup.js';
import { until } from './writers.js';

/** Follows a campaign until the test ends, as a browser does: it reconnects by itself, unless it is refused. */
export async function watch(caller: Caller, after: number) {
  const streamed = [];
  const source = new EventSource(caller.urlOf(`/stream?after=${after}`), {
    fetch: (url, init) =>
      fetch(url, { ...init, headers: { ...init.headers, authorization: `Bearer ${caller.key}` } }),
  });
  afterTest(() => source.close());
  source.onmessage = ({ data }) => streamed.push(JSON.parse(data));
  await until(() => source.readyState === source.OPEN, 'the stream is open');
  return {
    async expectEveryEntry() {
      const entries = await caller.all(`/entries?after=${after}&limit=1000`);
      await until(() => streamed.at(-1)?.seq === entries.at(-1).seq, 'the stream has caught up');
      expect(streamed).toEqual(entries);
    },
  };
}

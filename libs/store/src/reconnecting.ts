import { setTimeout as sleep } from 'node:timers/promises';
import type { Watch } from './followers.js';

const RETRY_MS = 1000;

/**
 * A watch over a subscription that may end at any time. `subscribe` calls `live` once nothing more can be missed,
 * and settles when its subscription is over or the signal is aborted.
 */
export type Subscribe = (subscriber: {
  readonly signal: AbortSignal;
  readonly live: () => void;
  readonly grown: (stream: string) => void;
}) => Promise<void>;

export function reconnecting(subscribe: Subscribe): Watch {
  return (followers) => {
    const stopping = new AbortController();
    const { signal } = stopping;
    const live = (): void => followers.tellAll();
    const grown = (stream: string): void => followers.tell(stream);

    void (async () => {
      while (!signal.aborted) {
        await subscribe({ signal, live, grown }).catch(() => undefined);
        // A server may refuse subscriptions and still serve reads. Following then becomes a slow poll.
        await sleep(RETRY_MS, undefined, { signal, ref: false }).then(live, () => undefined);
      }
    })();
    return { stop: () => stopping.abort() };
  };
}

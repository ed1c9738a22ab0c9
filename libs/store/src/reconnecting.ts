import { setTimeout as sleep } from 'node:timers/promises';
import type { Watch } from './subscribers.js';

const RETRY_MS = 1000;

/**
 * Subscribes to other processes' appends. It calls `onLive` once nothing more can be missed, and settles when the
 * subscription ends, which it may at any time, or the signal is aborted.
 */
export type Subscribe = (subscriber: {
  readonly signal: AbortSignal;
  readonly onLive: () => void;
  readonly onAppend: (stream: string) => void;
}) => Promise<void>;

/** A watch that subscribes again whenever its subscription ends. */
export function reconnecting(subscribe: Subscribe): Watch {
  return (subscribers) => {
    const stopping = new AbortController();
    const { signal } = stopping;
    const onLive = (): void => subscribers.notifyAll();
    const onAppend = (stream: string): void => subscribers.notify(stream);

    void (async () => {
      while (!signal.aborted) {
        await subscribe({ signal, onLive, onAppend }).catch(() => undefined);
        // A server may refuse subscriptions and still serve reads. The watch then becomes a slow poll.
        await sleep(RETRY_MS, undefined, { signal, ref: false }).then(onLive, () => undefined);
      }
    })();
    return () => stopping.abort();
  };
}

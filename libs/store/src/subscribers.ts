import { checkStream } from './arguments.js';

/** A store's way of learning of other processes' appends. It is started for the first subscriber, and returns what stops it. */
export type Watch = (subscribers: Subscribers) => () => void;

/** Who has subscribed to which stream. One watch serves them all, and runs only while there is a subscriber. */
export class Subscribers {
  private readonly byStream = new Map<string, Set<() => void>>();
  private watching: ReturnType<Watch> | undefined;
  private closed = false;

  constructor(private readonly watch: Watch) {}

  add(stream: string, onAppend: () => void): () => void {
    checkStream(stream);
    if (this.closed) return () => undefined;
    const subscribers = this.byStream.get(stream) ?? new Set();
    // A microtask keeps a subscriber's failure out of the store's own work.
    const subscriber = (): void =>
      queueMicrotask(() => {
        if (subscribers.has(subscriber) && !this.closed) onAppend();
      });
    this.byStream.set(stream, subscribers.add(subscriber));
    this.watching ??= this.watch(this);

    return () => {
      if (!subscribers.delete(subscriber) || subscribers.size > 0) return;
      this.byStream.delete(stream);
      if (this.byStream.size === 0) this.stopWatching();
    };
  }

  notify(stream: string): void {
    for (const subscriber of this.byStream.get(stream) ?? []) subscriber();
  }

  /** Tells every subscriber to read again, after a time in which appends may have been missed. */
  notifyAll(): void {
    for (const stream of this.byStream.keys()) this.notify(stream);
  }

  close(): void {
    this.closed = true;
    this.stopWatching();
  }

  private stopWatching(): void {
    this.watching?.();
    this.watching = undefined;
  }
}

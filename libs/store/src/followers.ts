import { checkStream } from './arguments.js';

/** A store's way of learning that streams have grown. It is started for the first follower. */
export type Watch = (followers: Followers) => { stop(): void };

/** Who follows which stream. One watch serves them all, and runs only while somebody follows. */
export class Followers {
  private readonly byStream = new Map<string, Set<() => void>>();
  private watching: ReturnType<Watch> | undefined;
  private closed = false;

  constructor(private readonly watch: Watch) {}

  add(stream: string, onGrowth: () => void): () => void {
    checkStream(stream);
    if (this.closed) return () => undefined;
    const followers = this.byStream.get(stream) ?? new Set();
    // A microtask keeps a follower's failure out of the store's own work.
    const follower = (): void =>
      queueMicrotask(() => {
        if (followers.has(follower) && !this.closed) onGrowth();
      });
    this.byStream.set(stream, followers.add(follower));
    this.watching ??= this.watch(this);

    return () => {
      if (!followers.delete(follower) || followers.size > 0) return;
      this.byStream.delete(stream);
      if (this.byStream.size === 0) this.stopWatching();
    };
  }

  tell(stream: string): void {
    for (const follower of this.byStream.get(stream) ?? []) follower();
  }

  /** For the end of a gap in which any stream may have grown. */
  tellAll(): void {
    for (const stream of this.byStream.keys()) this.tell(stream);
  }

  close(): void {
    this.closed = true;
    this.stopWatching();
  }

  private stopWatching(): void {
    this.watching?.stop();
    this.watching = undefined;
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { EventStore } from '@ledger/store';

/** A purge is followed by a rest of this many times its length, since it copies the store and any GM can cause one. */
const REST_FACTOR = 20;

/** One server's purges of the store, for all its campaigns' ended webhooks. */
export class Purges {
  private rested: Promise<void> = Promise.resolve();
  private next: Promise<void> | undefined;

  constructor(private readonly store: EventStore) {}

  /** Resolves after a purge that began after the call. Callers who wait together share one. */
  request(): Promise<void> {
    return (this.next ??= this.rested.then(() => {
      this.next = undefined;
      const began = performance.now();
      const purged = this.store.purge();
      const rest = () => sleep(REST_FACTOR * (performance.now() - began), undefined, { ref: false });
      this.rested = purged.then(rest, rest);
      return purged;
    }));
  }
}

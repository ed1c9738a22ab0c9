import { Refusal, unknown } from '@ledger/rulebook';
import type { Cache, EventStore } from '@ledger/store';
import { Lock } from '../concurrency/lock.js';
import type { Catalogue } from './catalogue.js';

/** What a campaign may keep in streams beside its own. Finding them by name would search all of EventStoreDB's log. */
const SIDE_STREAMS = ['webhooks', 'endpoints'] as const;

/** The name of a stream that is erased with a campaign's own. */
export const sideStream = (stream: string, use: (typeof SIDE_STREAMS)[number]): string => `${stream}.${use}`;

function unfinished(cause: unknown): Refusal {
  const detail =
    'The campaign is deleted, but the store or the cache is busy, away or full, so it is not all erased yet. ' +
    'The server keeps trying. Send this again: 204 or 404 says that it is done.';
  return Object.assign(new Refusal('unavailable', 'erasure-unfinished', detail, { retryAfter: 5 }), {
    cause,
  });
}

/**
 * Deletes campaigns, and erases what they stored. The catalogue says what is still to be erased, and each step is safe
 * to repeat, so any server can finish what another began.
 */
export class Eraser {
  private readonly lock = new Lock();
  /** How many deleted campaigns this server had heard of when it last cleared its cache. */
  private clearedOf = 0;

  constructor(
    private readonly store: EventStore,
    private readonly caches: readonly Pick<Cache, 'erase'>[],
    private readonly catalogue: Catalogue,
  ) {}

  /** The streams that are deleted and not yet erased, as far as this server has read the catalogue. */
  get pending(): string[] {
    return this.catalogue.known.streamsThatAre('campaign.deleted');
  }

  /** Resolves once the campaign is erased. It also finishes an earlier deletion of it that failed. */
  async delete(id: string, forks: readonly string[] = []): Promise<void> {
    // The newest goes first, so that a deletion which is cut off finds the rest when it is sent again.
    for (const fork of forks.toReversed()) await this.catalogue.markDeleted(fork);
    if (!(await this.catalogue.markDeleted(id)) && !this.catalogue.known.isBeingErased(id))
      unknown('campaign', id);
    try {
      // This comes before waiting for other erasures, since it is what stops the other servers at once.
      for (const stream of this.pending) await this.store.delete(stream);
      await this.finish();
    } catch (error) {
      throw unfinished(error);
    }
  }

  /** Erases all that is pending. Deletions that wait here together share one purge. */
  finish(): Promise<void> {
    return this.lock.run(async () => {
      const { pending } = this;
      for (const stream of pending) {
        await this.store.delete(stream);
        for (const use of SIDE_STREAMS) await this.store.delete(sideStream(stream, use));
      }
      await this.clearCache();
      if (pending.length === 0) return;
      await this.catalogue.compact();
      await this.store.purge();
      for (const stream of pending) await this.catalogue.markErased(stream);
    });
  }

  /** Learns of other servers' deletions. Each server has a cache file of its own to clear of them. */
  async catchUp(): Promise<void> {
    await this.catalogue.refresh();
    await this.clearCache();
  }

  private async clearCache(): Promise<void> {
    const deleted = this.catalogue.known.streamsThatAre('campaign.deleted', 'campaign.erased');
    if (deleted.length <= this.clearedOf) return;
    for (const cache of this.caches) await cache.erase(deleted);
    this.clearedOf = deleted.length;
  }
}

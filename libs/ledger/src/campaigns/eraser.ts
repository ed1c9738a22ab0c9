import { Refusal, unknown } from '@ledger/rulebook';
import { type Cache, type EventStore, ignoreDeleted } from '@ledger/store';
import { Lock } from '../concurrency/lock.js';
import type { Deletion } from './catalogue-records.js';
import type { Catalogue } from './catalogue.js';

/** What a campaign may keep in streams beside its own. Finding them by name would search all of EventStoreDB's log. */
const SIDE_STREAMS = ['webhooks', 'endpoints'] as const;

/** The name of a stream that is erased with a campaign's own. */
export const sideStream = (stream: string, use: (typeof SIDE_STREAMS)[number]): string => `${stream}.${use}`;

/** A campaign's own stream, and then those beside it. */
export const streamsOf = (stream: string): string[] => [
  stream,
  ...SIDE_STREAMS.map((use) => sideStream(stream, use)),
];

function unfinished(cause: unknown): Refusal {
  const detail =
    'The campaign is deleted, but the store, the cache or a backup is busy, away or full, so it is not all erased yet. ' +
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
    /** The id that a campaign was forked from, if it is a fork. */
    private readonly originalOf: (id: string) => Promise<string | undefined>,
  ) {}

  /** The streams that are deleted and not yet erased, as far as this server has read the catalogue. */
  get pending(): string[] {
    return this.catalogue.known.streamsThatAre('campaign.deleted');
  }

  /** Resolves once the campaign is erased. It also finishes an earlier deletion of it that failed. */
  async delete(id: string, forks: readonly string[] = []): Promise<void> {
    // The newest goes first, so that a deletion which is cut off finds the rest when it is sent again.
    for (const fork of forks.toReversed()) await this.markDeleted(fork);
    if (!(await this.markDeleted(id)) && !this.catalogue.known.isBeingErased(id)) unknown('campaign', id);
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
      for (const stream of pending.flatMap(streamsOf)) await this.store.delete(stream);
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

  async deletions(): Promise<Deletion[]> {
    await this.catalogue.refresh();
    const { known } = this.catalogue;
    return known.streamsThatAre('campaign.deleted', 'campaign.erased').flatMap((stream) => {
      const latest = known.findLatest(stream);
      return latest && latest.type !== 'campaign.listed' ? latest.data : [];
    });
  }

  /** Of another copy's deletions, those that this store still holds something of. */
  async findUnerased(deletions: readonly Deletion[]): Promise<Deletion[]> {
    const unerased: Deletion[] = [];
    for (const deletion of await this.applicable(deletions)) {
      const { stream } = deletion;
      if (this.catalogue.known.findLatest(stream) ?? (await this.store.readLast(stream).catch(ignoreDeleted)))
        unerased.push(deletion);
    }
    return unerased;
  }

  /** Makes another copy's deletions here too. One of a campaign that was never here still closes its id. */
  async adopt(deletions: readonly Deletion[]): Promise<void> {
    for (const deletion of await this.applicable(deletions)) await this.catalogue.adoptDeletion(deletion);
    await this.finish();
  }

  /** A campaign that was swept up half made in one copy may have been finished in another, and stays there. */
  private async applicable(deletions: readonly Deletion[]): Promise<Deletion[]> {
    await this.catalogue.refresh();
    return deletions.filter(({ stream, idHash }) => {
      const type = this.catalogue.known.findLatest(stream)?.type;
      return type === 'campaign.listed' ? idHash !== undefined : type !== 'campaign.erased';
    });
  }

  private async markDeleted(id: string): Promise<boolean> {
    return this.catalogue.markDeleted(id, await this.originalOf(id));
  }

  private async clearCache(): Promise<void> {
    const deleted = this.catalogue.known.streamsThatAre('campaign.deleted', 'campaign.erased');
    if (deleted.length <= this.clearedOf) return;
    for (const cache of this.caches) await cache.erase(deleted);
    this.clearedOf = deleted.length;
  }
}

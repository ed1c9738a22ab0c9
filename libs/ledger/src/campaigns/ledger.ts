import { badField, type Rulebook } from '@ledger/rulebook';
import { type Cache, type EventStore, ignoreDeleted } from '@ledger/store';
import { LRUCache } from 'lru-cache';
import { Caches } from '../aggregate/caches.js';
import type { Dependencies, Aggregate } from '../aggregate/aggregate.js';
import { type Summary, summarize } from '../aggregate/summary.js';
import { RedactionQueue } from '../log/redaction-queue.js';
import { ProjectionDaemon } from '../projections/daemon.js';
import { DatabasePool, type Warn } from '../projections/database-pool.js';
import type { Projection } from '../projections/projection.js';
import { secureRandomHex } from '../writing/randomness.js';
import { CampaignFactory } from './campaign-factory.js';
import { Campaign } from './campaign.js';
import type { Listing } from './catalogue-records.js';
import { Catalogue } from './catalogue.js';
import { Eraser } from './eraser.js';
import { Redactor } from './redactor.js';
import { Summaries } from './summaries.js';
import { sweep } from './sweep.js';

const MAX_OPEN_CAMPAIGNS = 500;

/** Only tests replace the clock and the randomness. */
export interface LedgerOptions extends Partial<Pick<Dependencies, 'codeVersion' | 'now' | 'randomHex'>> {
  readonly rulebook: Rulebook;
  readonly store: EventStore;
  readonly cache: Cache;
  /** Those to keep up in the background. Any other projection catches up when it is read. */
  readonly projections?: readonly Projection[];
  /** Is told of the failures that the ledger gets over by itself. */
  readonly warn?: Warn;
}

/** Every campaign in one store. Campaigns share nothing, and only those in recent use are held in memory. */
export class Ledger {
  readonly rulebook: Rulebook;

  readonly store: EventStore;
  readonly catalogue: Catalogue;
  readonly factory: CampaignFactory;
  readonly eraser: Eraser;
  readonly redactor: Redactor;
  private readonly summaries: Summaries;
  private readonly dependencies: Dependencies;
  private readonly closing = new AbortController();
  private readonly opening = new Map<string, Promise<Campaign>>();
  /** Campaigns pushed out of `open` while they had commands in hand or subscribers. */
  private readonly evictedInUse = new Map<string, Campaign>();
  private readonly open = new LRUCache<string, Campaign>({
    max: MAX_OPEN_CAMPAIGNS,
    dispose: (evicted, id) => {
      for (const [other, campaign] of this.evictedInUse) if (!campaign.inUse) this.evictedInUse.delete(other);
      if (evicted.inUse) this.evictedInUse.set(id, evicted);
      evicted.aggregate.saveSnapshot();
    },
  });

  constructor({
    rulebook,
    store,
    cache,
    projections = [],
    codeVersion = '',
    warn = () => undefined,
    now = () => new Date(),
    randomHex = secureRandomHex,
  }: LedgerOptions) {
    this.rulebook = rulebook;
    this.store = store;
    const [databases, closing] = [new DatabasePool(cache.projectionsFolder, warn), this.closing.signal];
    const daemon = new ProjectionDaemon(projections, closing);
    this.dependencies = {
      rulebook,
      store,
      caches: new Caches(cache),
      databases,
      daemon,
      redactionQueue: new RedactionQueue(store),
      codeVersion,
      closing,
      now,
      randomHex,
    };
    this.catalogue = new Catalogue(store, (listing) => this.forget(listing));
    this.eraser = new Eraser(store, [cache, databases], this.catalogue, (id) => this.originalOf(id));
    this.summaries = new Summaries(this.dependencies);
    this.redactor = new Redactor(this.dependencies, this.catalogue, {
      find: (id) => this.find(id),
      refresh: async (stream) =>
        this.aggregates
          .find((one) => one.stream === stream)
          ?.refresh()
          .catch(ignoreDeleted),
    });
    this.factory = new CampaignFactory(this.dependencies, this.catalogue, async (id, created, isCopy) => {
      this.keepOpen(id, created);
      // The campaign is made whatever happens now, and its maker needs the key.
      if (isCopy)
        await this.redactor
          .includeCopy(created)
          .catch((error: unknown) => warn(error, `cannot yet erase redacted words from ${created.stream}`));
    });
  }

  get openCampaigns(): number {
    return this.open.size + this.evictedInUse.size;
  }

  /** Of the open campaigns, those that stop at a stored event which cannot be read. */
  get damagedCampaigns(): number {
    return this.aggregates.filter(({ damage }) => damage).length;
  }

  /** Of the open campaigns, those that a later release has written to. */
  get outdatedCampaigns(): number {
    return this.aggregates.filter(({ outdated }) => outdated).length;
  }

  /** Of the open campaigns, those whose projections are being brought up to date in the background. */
  get campaignsBehind(): number {
    return this.dependencies.daemon.campaignsBehind;
  }

  ping(): Promise<void> {
    return this.store.ping();
  }

  /** Oldest first. `after` is the id of a campaign, which may have been deleted since. */
  async listings(after?: string): Promise<Listing[]> {
    await this.catalogue.refresh();
    const { known } = this.catalogue;
    if (after === undefined) return known.listings();
    return known.listings(
      known.positionOf(after) ?? badField('after', 'must be the "next" of the page before'),
    );
  }

  /** Describes a campaign without opening it. Gives nothing if it has just been deleted. */
  summaryOf({ id, stream }: Listing): Promise<Summary | undefined> {
    const aggregate = this.findOpen(id)?.aggregate;
    const summary =
      aggregate?.refresh().then(() => summarize(aggregate.head, this.rulebook)) ?? this.summaries.of(stream);
    return summary.then((found) => this.summaries.dated(found, stream, aggregate)).catch(ignoreDeleted);
  }

  /** The id that a campaign was forked from, if it is a fork. */
  async originalOf(id: string): Promise<string | undefined> {
    const listing = await this.catalogue.find(id);
    const origin = listing && (await this.summaryOf(listing))?.origin;
    return origin?.kind === 'forked' ? (origin.from ?? undefined) : undefined;
  }

  async find(id: string): Promise<Campaign | undefined> {
    const campaign = this.findOpen(id);
    if (campaign) return campaign.aggregate.isDeleted ? undefined : campaign;
    const listing = await this.catalogue.find(id);
    return (
      listing && (this.open.get(id) ?? (this.opening.get(id) ?? this.load(listing)).catch(ignoreDeleted))
    );
  }

  /** Erases what is left of creations, forks and imports that were cut off. It waits to see that they have stopped. */
  async sweep(wait: (ms: number) => Promise<void>): Promise<void> {
    if (await sweep(this.store, this.catalogue, wait)) await this.eraser.finish();
  }

  /** Waits for the commands in hand, and saves what will make the next start quick. */
  async close(): Promise<void> {
    await Promise.all(
      [...this.open.values(), ...this.evictedInUse.values()].map((campaign) => campaign.close()),
    );
    this.closing.abort();
    await this.dependencies.daemon.stopped();
    this.dependencies.databases.close();
  }

  private get aggregates(): Aggregate[] {
    return [...this.open.values(), ...this.evictedInUse.values()].map(({ aggregate }) => aggregate);
  }

  private findOpen(id: string): Campaign | undefined {
    return this.open.get(id) ?? this.evictedInUse.get(id);
  }

  /** The campaign may have been deleted while it was being opened. */
  private keepOpen(id: string, opened: Campaign): void {
    if (this.catalogue.known.findListing(id)) this.open.set(id, opened);
    else opened.aggregate.markDeleted();
  }

  private forget({ id, stream }: Listing): void {
    this.findOpen(id)?.aggregate.markDeleted();
    this.open.delete(id);
    this.evictedInUse.delete(id);
    this.summaries.forget(stream);
  }

  private async load({ id, stream }: Listing): Promise<Campaign> {
    const opening = Campaign.open(this.dependencies, stream);
    this.opening.set(id, opening);
    try {
      const opened = await opening;
      this.keepOpen(id, opened);
      return opened;
    } finally {
      this.opening.delete(id);
    }
  }
}

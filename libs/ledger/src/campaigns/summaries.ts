import { readHash } from '../format/records.js';
import { CampaignCache } from '../aggregate/campaign-cache.js';
import { type Dependencies, Aggregate } from '../aggregate/aggregate.js';
import { type Summary, summarize } from '../aggregate/summary.js';
import { isInFuture } from '../history/entry-times.js';

/** Summarises campaigns that are not open, for the price of one record each, and leaves them closed. */
export class Summaries {
  /** Spares a server without a cache file from folding every campaign for every list. */
  private readonly byStream = new Map<string, Summary>();

  constructor(private readonly dependencies: Dependencies) {}

  async of(stream: string): Promise<Summary> {
    const { store, caches, rulebook } = this.dependencies;
    const last = await store.readLast(stream);
    const hash = last && readHash(last);
    const ifCurrent = (summary: Summary | undefined) => (summary?.hash === hash ? summary : undefined);
    const summary =
      ifCurrent(this.byStream.get(stream)) ??
      ifCurrent(new CampaignCache(caches, stream, rulebook).summary()) ??
      (await this.folded(stream));
    this.byStream.set(stream, summary);
    return summary;
  }

  /** If the newest entry is dated in the future, the summary gets the last time that is trusted. */
  async dated(summary: Summary, stream: string, open: Aggregate | undefined): Promise<Summary> {
    const now = this.dependencies.now();
    if (!isInFuture(summary.at, now)) return summary;
    const times = await (open ?? (await Aggregate.open(this.dependencies, stream))).times();
    return { ...summary, at: (await times.latest()) ?? now.toISOString() };
  }

  forget(stream: string): void {
    this.byStream.delete(stream);
  }

  /** For a campaign that has moved on since this server last saved it. */
  private async folded(stream: string): Promise<Summary> {
    const aggregate = await Aggregate.open(this.dependencies, stream);
    aggregate.saveSnapshot();
    return summarize(aggregate.head, this.dependencies.rulebook);
  }
}

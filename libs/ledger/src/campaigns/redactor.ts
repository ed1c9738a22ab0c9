import { ADMIN, redact, Refusal } from '@ledger/rulebook';
import { ignoreDeleted } from '@ledger/store';
import type { Dependencies } from '../aggregate/aggregate.js';
import { Lock } from '../concurrency/lock.js';
import { type Entry, firstSeqOf } from '../format/entry.js';
import { erase, ERASED_FORMAT, isErased } from '../format/erasure.js';
import { parseMetadata, toRecords } from '../format/records.js';
import type { Job, JobOutcome, Place } from '../log/redaction-queue.js';
import { entryAt } from '../log/spans.js';
import type { Campaign } from './campaign.js';
import type { Listing } from './catalogue-records.js';
import type { Catalogue } from './catalogue.js';

interface Campaigns {
  find(id: string): Promise<Campaign | undefined>;
  /** Has a campaign take in other servers' entries, if it is open here. */
  refresh(stream: string): Promise<void>;
}

function unfinished(cause: unknown): Refusal {
  const detail =
    'The words are redacted, and this campaign no longer shows them. But the store or a backup is busy, away or full, or a fork ' +
    'cannot be written to, so not every copy is erased yet. The server keeps trying.';
  return Object.assign(new Refusal('unavailable', 'erasure-unfinished', detail, { retryAfter: 5 }), {
    cause,
  });
}

/** Appends the server's own redaction of an entry, unless the campaign has one. */
export async function redactAsAdmin(campaign: Campaign, entry: number): Promise<void> {
  const { redactions } = campaign.aggregate.timeline.history;
  if (redactions.of(entry)) return;
  await campaign
    .submit({ command: redact, input: { entry }, credential: () => ADMIN, evenIfRulesMissing: true })
    .catch((error: unknown) => {
      // Another server may be doing the same.
      if (!redactions.of(entry)) throw error;
    });
}

/**
 * Erases redacted words from the store and from this server's files. It does so in every campaign that has the entry,
 * which forks and imports copy with its hash. Each step is safe to repeat, so any server can finish what another began.
 */
export class Redactor {
  private readonly lock = new Lock();
  /** How many of the queue's places this server has cleared its projections for. */
  private cleared = 0;

  constructor(
    private readonly dependencies: Dependencies,
    private readonly catalogue: Catalogue,
    private readonly campaigns: Campaigns,
  ) {}

  /** The jobs that have not ended, as far as this server has read the queue. */
  get pending(): number[] {
    return [...this.dependencies.redactionQueue.pending.keys()];
  }

  /** Resolves once the words that this redaction names are erased. */
  async erase({ stream, seq }: Place): Promise<void> {
    await this.finish((job) => job.stream === stream && job.seq === seq).catch((error: unknown) => {
      throw unfinished(error);
    });
  }

  /** Does all the pending jobs, which share one purge. It throws if one that `matters` has failed. */
  finish(matters: (job: Job) => boolean = () => true): Promise<void> {
    return this.lock.run(async () => {
      const { store, redactionQueue: queue } = this.dependencies;
      await queue.refresh();
      const outcomes: JobOutcome[] = [];
      const failures: unknown[] = [];
      for (const [number, job] of [...queue.pending]) {
        const errors: unknown[] = [];
        const isAppended = await this.isAppended(job).catch((error: unknown) => void errors.push(error));
        const places = isAppended ? await this.eraseEverywhere(job, errors) : [];
        if (isAppended !== undefined && errors.length === 0) outcomes.push({ job: number, places });
        else if (!places.every((place) => queue.has(place))) outcomes.push({ places });
        if (matters(job)) failures.push(...errors);
      }
      if (outcomes.some(({ places }) => places.length > 0)) await store.purge();
      for (const outcome of outcomes) await queue.report(outcome);
      await this.catchUp();
      if (failures.length > 0) throw failures[0];
    });
  }

  /** Learns of every server's redactions. Each has projections of its own, whose search index holds the words. */
  async catchUp(): Promise<void> {
    const { databases, redactionQueue: queue } = this.dependencies;
    await queue.refresh();
    const known = queue.places.length;
    const places = queue.places.slice(this.cleared);
    for (const { stream } of places) await this.campaigns.refresh(stream);
    await databases.eraseOlder(
      new Map(places.toSorted((a, b) => a.seq - b.seq).map(({ stream, seq }) => [stream, seq])),
    );
    this.cleared = Math.max(this.cleared, known);
  }

  /**
   * Erases from a campaign that has just been listed what is redacted in others. It may have been copied while they were
   * being erased, or imported from an older export.
   */
  async includeCopy({ aggregate: { log, head } }: Campaign): Promise<void> {
    const { redactionQueue: queue } = this.dependencies;
    await queue.refresh();
    const missed: Job[] = [];
    for (const job of [...queue.done, ...queue.pending.values()]) {
      const entry = job.entry <= head.seq ? await entryAt(log, job.entry) : undefined;
      if (entry?.hash === job.hash && !isErased(entry) && !missed.some((one) => isSameJob(one, job)))
        missed.push(job);
    }
    for (const job of missed) await queue.begin(job);
    if (missed.length > 0) await this.finish((job) => missed.some((one) => isSameJob(one, job)));
  }

  /** Every redaction that has been appended, whether or not its words are erased yet. */
  async redactions(): Promise<Job[]> {
    const { redactionQueue: queue } = this.dependencies;
    await queue.refresh();
    const jobs = [...queue.done];
    for (const job of queue.pending.values())
      if ((await this.formatIn(job.stream, job)) === ERASED_FORMAT || (await this.isAppended(job)))
        jobs.push(job);
    return jobs;
  }

  /** Of another copy's redactions, those whose words this store still has. */
  async findUnerased(jobs: readonly Job[]): Promise<Job[]> {
    await this.catalogue.refresh();
    const unerased: Job[] = [];
    for (const job of jobs) if ((await this.listingsWithWords(job)).length > 0) unerased.push(job);
    return unerased;
  }

  /** Makes another copy's redactions here too. One of words that were never here still holds for a later import. */
  async adopt(jobs: readonly Job[]): Promise<void> {
    const { store, redactionQueue: queue } = this.dependencies;
    await Promise.all([this.catalogue.refresh(), queue.refresh()]);
    let hasErased = false;
    for (const job of jobs) {
      const places: Place[] = [];
      for (const { id, stream } of await this.listingsWithWords(job)) {
        const aggregate = (await this.campaigns.find(id))?.aggregate;
        // A damaged campaign takes no entry, and must lose the words all the same.
        const stored = aggregate?.damage && (await entryAt(aggregate.log, job.entry));
        if (stored) await this.eraseRecords(stream, stored);
        places.push({ stream, seq: (stored ? 0 : await this.eraseIn(id, stream, job)) ?? 0 });
        hasErased = true;
      }
      if (places.length > 0 || !queue.done.some(({ hash }) => hash === job.hash))
        await queue.addDone(job, places);
    }
    if (hasErased) await store.purge();
  }

  /** Whether a job's redaction has been appended. It is undefined while that may yet happen. */
  private async isAppended({ stream, seq, entry }: Job): Promise<boolean | undefined> {
    await this.catalogue.refresh();
    const listed = this.catalogue.known.findLatest(stream);
    const campaign =
      listed?.type === 'campaign.listed' ? await this.campaigns.find(listed.data.id) : undefined;
    // A deleted campaign cannot say, and its copies must not keep words that its GM was told were gone.
    if (!campaign) return true;
    const { aggregate } = campaign;
    await aggregate.refresh();
    if (aggregate.timeline.history.redactions.of(entry)) return true;
    return aggregate.head.seq >= seq ? false : undefined;
  }

  /** One campaign that cannot be written to does not keep the words in the others. Its error is added to `errors`. */
  private async eraseEverywhere(job: Job, errors: unknown[]): Promise<Place[]> {
    const places: Place[] = [];
    for (const { id, stream } of this.catalogue.known.listings()) {
      try {
        const seq = await this.eraseIn(id, stream, job).catch(ignoreDeleted);
        if (seq !== undefined) places.push({ stream, seq });
      } catch (error) {
        errors.push(error);
      }
    }
    return places;
  }

  /** Gives the number of the campaign's redaction, if it has the entry. That comes first, so no witness finds it missing. */
  private async eraseIn(id: string, stream: string, job: Job): Promise<number | undefined> {
    const campaign =
      (await this.formatIn(stream, job)) === undefined ? undefined : await this.campaigns.find(id);
    const stored = campaign && (await entryAt(campaign.aggregate.log, job.entry));
    if (!campaign || !stored) return undefined;
    await redactAsAdmin(campaign, job.entry);
    await this.eraseRecords(stream, stored);
    return campaign.aggregate.timeline.history.redactions.of(job.entry)?.seq;
  }

  private eraseRecords(stream: string, stored: Entry): Promise<void> {
    const first = firstSeqOf(stored) - 1;
    return this.dependencies.store.redact(
      stream,
      toRecords(erase(stored)).map(({ type, data, metadata }, place) => ({
        revision: first + place,
        type,
        data,
        metadata,
      })),
    );
  }

  /** The format that a job's entry is stored in, if a stream has that entry. */
  private async formatIn(stream: string, { entry, hash }: Job): Promise<number | undefined> {
    const read = await this.dependencies.store.read(stream, entry - 1, { count: 1 }).catch(ignoreDeleted);
    const metadata = read?.records[0] && parseMetadata(read.records[0]);
    return metadata?.entry?.hash === hash ? metadata.format : undefined;
  }

  private async listingsWithWords(job: Job): Promise<Listing[]> {
    const holding: Listing[] = [];
    for (const listing of this.catalogue.known.listings()) {
      const format = await this.formatIn(listing.stream, job);
      if (format !== undefined && format !== ERASED_FORMAT) holding.push(listing);
    }
    return holding;
  }
}

const isSameJob = (a: Job, b: Job) => a.hash === b.hash && a.stream === b.stream;

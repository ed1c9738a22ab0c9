import { campaignArchived, campaignUnsealed, isEventOf } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';

export interface Unsealing {
  /** Its event. */
  readonly seq: number;
  /** The entry from which the campaign could be played again. */
  readonly resumedAt?: number;
}

/** The times that a campaign has been unsealed, and what they show to everyone. */
export class Unsealings {
  constructor(private all: readonly Unsealing[] = []) {}

  get latest(): Unsealing | undefined {
    return this.all.at(-1);
  }

  /** Whether everyone sees an event. */
  showsEvent(seq: number): boolean {
    return seq < (this.latest?.seq ?? 0);
  }

  /** Whether everyone sees all of a view at a position. Once play has resumed, a view may mix old secrets with new. */
  showsView(position: number): boolean {
    const { latest } = this;
    return latest !== undefined && position < (latest.resumedAt ?? Infinity);
  }

  /** Whether an entry begins or ends a time in which the present has no secrets. */
  turnsAt(entry: number): boolean {
    return this.all.some(({ seq, resumedAt }) => entry === seq || entry === resumedAt);
  }

  /** The last unsealing before an event. */
  before(event: number): number | undefined {
    return this.all.findLast(({ seq }) => seq < event)?.seq;
  }

  note({ seq, events }: Pick<Entry, 'seq' | 'events'>, forkedAt: number): void {
    for (const event of events) {
      if (isEventOf(campaignUnsealed, event)) this.all = [...this.all, { seq: event.seq }];
      else if (isEventOf(campaignArchived, event) && !event.data.archived) this.resume(seq);
    }
    // A fork begins in play, even if it begins with an unsealing.
    if (events[0]?.seq === forkedAt) this.resume(seq);
  }

  save(): readonly Unsealing[] | undefined {
    return this.latest && this.all;
  }

  private resume(resumedAt: number): void {
    this.all = this.all.map((one) => ({ resumedAt, ...one }));
  }
}

export const NEVER_UNSEALED = new Unsealings();

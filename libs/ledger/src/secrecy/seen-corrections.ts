import type { RecordedEvent } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';
import { areSameEvents } from '../format/same-events.js';
import type { HistoryIndex } from '../history/history-index.js';

/** What has become of entries since they were stored, for a viewer who sees only some events. */
export class SeenCorrections {
  constructor(
    private readonly history: HistoryIndex,
    private readonly sees: (event: Pick<RecordedEvent, 'seq' | 'audience'>) => boolean,
  ) {}

  /** The later entries that correct an entry, restate what the viewer sees of it, or say that they make up for it. */
  correctedBy(entry: Entry, asOf: number): number[] {
    const { corrections, reversals } = this.history;
    const named = [
      ...this.history.amendsFor(entry).flatMap((one) => (this.sees(one) ? one.entry : [])),
      ...corrections.of(entry.seq).map(({ seq }) => seq),
    ].filter((seq) => seq <= asOf && !reversals.isUndone(seq, asOf));
    const latest = corrections.restatedBy(entry.seq, asOf).findLast((by) => this.differs(entry, by - 1, by));
    if (latest !== undefined && !named.includes(latest) && this.differs(entry, 0, asOf)) named.push(latest);
    return named.sort((a, b) => a - b);
  }

  /** What the viewer sees of the events that now stand for an entry, unless that is what they see of its own. */
  restated(entry: Entry, asOf: number): RecordedEvent[] | undefined {
    const isRestated = this.history.corrections.versionOf(entry.seq, asOf) > 0;
    return isRestated && this.differs(entry, 0, asOf) ? this.seenAt(entry, asOf) : undefined;
  }

  private seenAt(entry: Entry, asOf: number): RecordedEvent[] {
    return this.history.corrections.eventsOf(entry, asOf).filter(this.sees);
  }

  private differs(entry: Entry, from: number, to: number): boolean {
    return !areSameEvents(this.seenAt(entry, from), this.seenAt(entry, to));
  }
}

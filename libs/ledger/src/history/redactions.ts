import { type Audience, isEventOf, redacted } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';
import { erase } from '../format/erasure.js';

export interface Redaction {
  readonly seq: number;
  readonly audience: Audience;
  /** The entry whose words it erases. */
  readonly entry: number;
}

/** Every redaction so far. Unlike an undo, one holds at every position, also at those before it. */
export class Redactions {
  private readonly byEntry: Map<number, Redaction>;
  /** The number of the newest, or 0. */
  latest: number;

  constructor(saved: readonly Redaction[] = []) {
    this.byEntry = new Map(saved.map((redaction) => [redaction.entry, redaction]));
    this.latest = saved.at(-1)?.seq ?? 0;
  }

  get all(): Redaction[] {
    return [...this.byEntry.values()];
  }

  of(entry: number): Redaction | undefined {
    return this.byEntry.get(entry);
  }

  /** An entry as it is now, even if it was read before its redaction, or before the store had erased it. */
  readonly applyTo = (entry: Entry): Entry => (this.byEntry.has(entry.seq) ? erase(entry) : entry);

  note([event]: Entry['events']): void {
    if (!event || !isEventOf(redacted, event)) return;
    const { seq, audience, data } = event;
    this.byEntry.set(data.entry, { seq, audience, entry: data.entry });
    this.latest = seq;
  }

  save(): Redaction[] | undefined {
    return this.latest > 0 ? this.all : undefined;
  }
}

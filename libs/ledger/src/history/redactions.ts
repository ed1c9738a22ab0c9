import { isEventOf, redacted } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';
import { erase } from '../format/erasure.js';

export interface Redaction {
  /** Its own entry. */
  readonly seq: number;
  /** Its event there. */
  readonly event: number;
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

  note({ seq, events: [event] }: Entry): void {
    if (!event || !isEventOf(redacted, event)) return;
    const { entry } = event.data;
    this.byEntry.set(entry, { seq, event: event.seq, entry });
    this.latest = seq;
  }

  save(): Redaction[] | undefined {
    return this.latest > 0 ? this.all : undefined;
  }
}

import { entryStarred, isEventOf, type RecordedEvent, sessionSummarized } from '@ledger/rulebook';

/** The entry that gave or took off a star, and which of the two it did. */
type Star = readonly [seq: number, starred: boolean];

export interface SavedAnnotations {
  readonly stars: readonly (readonly [entry: number, readonly Star[]])[];
  readonly summaries: readonly (readonly [session: number, readonly number[]])[];
}

export const isAnnotation = ({ type }: RecordedEvent): boolean =>
  type === entryStarred.type || type === sessionSummarized.type;

/** What the table has added to its history for retelling: stars on entries, and summaries of sessions. */
export class Annotations {
  private readonly stars: Map<number, readonly Star[]>;
  private readonly summaries: Map<number, readonly number[]>;

  constructor(saved?: SavedAnnotations) {
    this.stars = new Map(saved?.stars);
    this.summaries = new Map(saved?.summaries);
  }

  /** Takes note of an event of the entry numbered `seq`. */
  note(seq: number, event: RecordedEvent): void {
    if (isEventOf(entryStarred, event)) {
      const { entry, starred } = event.data;
      this.stars.set(entry, [...(this.stars.get(entry) ?? []), [seq, starred]]);
    } else if (isEventOf(sessionSummarized, event))
      this.summaries.set(event.data.number, [...this.summariesOf(event.data.number), seq]);
  }

  isStarred(entry: number, asOf: number): boolean {
    return this.stars.get(entry)?.findLast(([seq]) => seq <= asOf)?.[1] ?? false;
  }

  /** The entries that had a star at a position, whoever may see them, in no order. */
  starredAt(position: number): number[] {
    return [...this.stars.keys()].filter((entry) => this.isStarred(entry, position));
  }

  /** The entries that wrote or cleared a session's summary, undone ones too, oldest first. */
  summariesOf(session: number): readonly number[] {
    return this.summaries.get(session) ?? [];
  }

  /** Every such entry, of any session. */
  allSummaries(): Set<number> {
    return new Set([...this.summaries.values()].flat());
  }

  save(): SavedAnnotations | undefined {
    if (this.stars.size + this.summaries.size === 0) return undefined;
    return { stars: [...this.stars], summaries: [...this.summaries] };
  }
}

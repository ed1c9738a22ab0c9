import type { RecordedEvent, ViewContext, Rulebook, Viewer, State } from '@ledger/rulebook';
import type { Database } from '@ledger/store';
import type { Aggregate } from '../aggregate/aggregate.js';
import type { Entry } from '../format/entry.js';
import type { HistoryIndex } from '../history/history-index.js';
import type { StateAt, Step } from '../history/timeline.js';
import { readEntries, entriesNumbered, splitIntoBlocks, type Span } from '../log/spans.js';
import type { Projection } from '../projections/projection.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';

/** A position in a ledger, or a time. */
export type At = number | Date;

/** One viewer reading one campaign as it stood at one position. */
export class Reader {
  private constructor(
    readonly aggregate: Aggregate,
    readonly viewerFilter: ViewerFilter,
    private readonly shown: StateAt,
    /** Stops long reads once nobody waits for them. */
    readonly signal: AbortSignal | undefined,
  ) {}

  static ofHead(aggregate: Aggregate, viewer: Viewer, signal?: AbortSignal): Reader {
    const { timeline, head } = aggregate;
    return new Reader(aggregate, new ViewerFilter(timeline, head, viewer), head, signal);
  }

  get position(): number {
    return this.shown.seq;
  }

  get hash(): string {
    return this.shown.hash;
  }

  get state(): State {
    return this.shown.state;
  }

  get rulebook(): Rulebook {
    return this.aggregate.timeline.rulebook;
  }

  get history(): HistoryIndex {
    return this.aggregate.timeline.history;
  }

  /** The same viewer, after the last whole entry up to a position or a time. */
  async at(at: At | undefined): Promise<Reader> {
    const { head } = this.viewerFilter;
    const position = at instanceof Date ? await this.positionAt(at) : (at ?? head.seq);
    const shown = position >= head.seq ? head : await this.aggregate.timeline.stateAt(position);
    return shown === this.shown ? this : new Reader(this.aggregate, this.viewerFilter, shown, this.signal);
  }

  as(viewer: Viewer): Reader {
    const viewerFilter = new ViewerFilter(this.aggregate.timeline, this.viewerFilter.head, viewer);
    return new Reader(this.aggregate, viewerFilter, this.shown, this.signal);
  }

  viewContext(): ViewContext {
    return this.viewerFilter.viewContext(this.shown);
  }

  /** Whether an entry counts at this position, which is so unless it was undone or voided by then. */
  counts(entry: number): boolean {
    return !this.history.reversals.isUndone(entry, this.position);
  }

  /** The events that stand for an entry at this position: its own, unless a correction has restated them. */
  eventsOf(entry: Entry): readonly RecordedEvent[] {
    return this.history.corrections.eventsOf(entry, this.position);
  }

  /** An earlier state, without what has been undone between there and this position. */
  stateAt(position: number): Promise<StateAt> {
    return this.aggregate.timeline.stateAt(position, this.position);
  }

  /** A span's entries, whole. The caller passes what it makes of them through the viewer filter. */
  entries(span: Span): AsyncGenerator<Entry, void> {
    return readEntries(this.aggregate.log, span, this.signal);
  }

  /** The same for the entries with these numbers. */
  entriesNumbered(numbers: Iterable<number>, newestFirst = false): AsyncGenerator<Entry> {
    return entriesNumbered(this.aggregate.log, numbers, newestFirst, this.signal);
  }

  /** The entry that an event belongs to, if it ends by `upTo`. */
  entryWith(seq: number, upTo = this.position): Promise<Entry | undefined> {
    return this.aggregate.log.entryWith(seq, upTo);
  }

  /** The events of a span that count at this position, with the state around each. */
  async *steps(span: Span): AsyncGenerator<Step, void> {
    const forwards = ({ after, upTo }: Span) =>
      this.aggregate.timeline.steps(after, this.entries({ after, upTo }), this.position);
    if (!span.newestFirst) return yield* forwards(span);
    for (const block of splitIntoBlocks(span)) {
      const steps: Step[] = [];
      for await (const step of forwards(block)) steps.push(step);
      yield* steps.reverse();
    }
  }

  /**
   * Runs SQL on a projection. That has reached the head also for a reader of the past, since later disclosures count.
   * Rows for a viewer are taken with `select`.
   */
  query<T>(projection: Projection, run: (db: Database, cursor: number) => T | Promise<T>): Promise<T> {
    return this.aggregate.projections.query(projection, this.viewerFilter.head.seq, run, this.signal);
  }

  /** The last entry that was made by a time. */
  async positionAt(time: Date): Promise<number> {
    const times = await this.aggregate.times();
    return Math.min(await times.positionAt(time), this.viewerFilter.head.seq);
  }
}

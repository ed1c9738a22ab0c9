import { type RecordedEvent, redone, type Rulebook, undone, type State } from '@ledger/rulebook';
import { type Entry, GENESIS } from '../format/entry.js';
import { paced } from '../concurrency/event-loop.js';
import type { HistoryIndex } from './history-index.js';
import { chunksIn, entryAt, type EntrySource, PAGE, pagesIn, type Span } from '../log/pages.js';

/** The state after the entry numbered `seq`. */
export interface Moment {
  readonly seq: number;
  readonly hash: string;
  readonly state: State;
}

/** An event, upcast, with the state on each side of it. */
export interface Step {
  readonly entry: Entry;
  readonly event: RecordedEvent;
  /** The state before the entry's first event. */
  readonly start: State;
  readonly before: State;
  readonly after: State;
}

export const INITIAL_MOMENT: Moment = { seq: 0, hash: GENESIS, state: {} };

/** The state at the start of each page, in each version of the history before it. Any of them may be missing. */
export interface Checkpoints {
  get(page: number, version: string): Moment | undefined | Promise<Moment | undefined>;
  set(page: number, version: string, moment: Moment): void;
  /** Says that a checkpoint is of today's history, which is the one worth keeping over a restart. */
  persist?(page: number, version: string, versionBefore: string): void;
}

export function isReversal({ events: [first] }: Entry): boolean {
  return first?.type === undone.type || first?.type === redone.type;
}

const LATEST_KEPT = 32;

/** Gives the state at any position: the fold of the entries up to it that are not undone. */
export class Timeline {
  /** The last few moments that no reversal has reached behind. Most undos go back only this far. */
  private latest: Moment[] = [];

  constructor(
    readonly rulebook: Rulebook,
    readonly source: EntrySource,
    readonly historyIndex: HistoryIndex,
    private readonly checkpoints: Checkpoints,
  ) {}

  fold(state: State, { events }: Entry): State {
    let folded = state;
    for (const event of events) folded = this.rulebook.evolve(folded, event);
    return folded;
  }

  /** Moves the present on by an entry that is not a reversal. `state` is its fold, if the caller has that already. */
  advance(present: Moment, entry: Entry, state = this.fold(present.state, entry)): Moment {
    this.saveCheckpoints(present, entry.seq, present.seq);
    this.historyIndex.note(entry);
    const moment = { seq: entry.seq, hash: entry.hash, state };
    if (this.latest.push(moment) > LATEST_KEPT) this.latest.shift();
    return moment;
  }

  /** Moves the present on by an undo or a redo, which the source must already hold. */
  async reverse(present: Moment, entry: Entry): Promise<Moment> {
    this.saveCheckpoints(present, entry.seq, present.seq);
    this.historyIndex.note(entry);
    const reached = this.historyIndex.reversals.all.at(-1)?.entries[0] ?? 0;
    this.latest = this.latest.filter(({ seq }) => seq < reached);
    const moment = await this.momentAt(entry.seq);
    // A redo finds its checkpoints in memory, and the file still has the undo's.
    for await (const { upTo } of paced(pagesIn({ after: reached - 1, upTo: entry.seq - 1 })))
      if (upTo % PAGE === 0) this.persist(upTo / PAGE);
    return moment;
  }

  /** The state after the last whole entry up to `position`, leaving out what was undone as of position `asOf`. */
  async momentAt(position: number, asOf = position): Promise<Moment> {
    const { reversals } = this.historyIndex;
    const isToday = asOf >= (reversals.all.at(-1)?.seq ?? 0);
    const recent = isToday ? this.latest.findLast(({ seq }) => seq <= position) : undefined;
    const isNear = recent && recent.seq > position - PAGE;
    let moment = isNear ? await this.foldFrom(recent, recent.seq, position, asOf) : undefined;
    for (let page = Math.floor(position / PAGE); !moment; page--) {
      if (page < 0) throw new Error('The ledger does not start at its beginning.');
      const version = reversals.versionOf(page * PAGE, asOf);
      const checkpoint = page === 0 ? INITIAL_MOMENT : await this.checkpoints.get(page, version);
      moment = checkpoint && (await this.foldFrom(checkpoint, page * PAGE, position, asOf));
    }
    return moment;
  }

  /** The events of some entries that count as of position `asOf`, each with the state around it. They follow `after`. */
  async *steps(after: number, entries: AsyncIterable<Entry>, asOf: number): AsyncGenerator<Step> {
    let { state } = await this.momentAt(after, asOf);
    for await (const entry of entries) {
      const start = state;
      if (this.historyIndex.reversals.isUndone(entry.seq, asOf)) state = this.foldUndone(state, entry);
      else {
        for (const event of entry.events.map(this.rulebook.upcast))
          yield { entry, event, start, before: state, after: (state = this.rulebook.evolve(state, event)) };
      }
    }
  }

  /** Folds a span of today's history again, only for the checkpoints that this leaves. */
  async checkpoint({ after, upTo }: Span, signal: AbortSignal): Promise<void> {
    await this.foldFrom(await this.momentAt(after, upTo), after, upTo, upTo, signal);
  }

  /** Gives nothing if the base is not from this chain, as when the store has been restored from a backup. */
  private async foldFrom(
    base: Moment,
    from: number,
    position: number,
    asOf: number,
    signal?: AbortSignal,
  ): Promise<Moment | undefined> {
    let moment = base;
    for await (const entries of paced(chunksIn(this.source, { after: from, upTo: position }), signal)) {
      for (const entry of entries) {
        if (moment === base && entry.previous !== base.hash) return undefined;
        this.saveCheckpoints(moment, entry.seq, asOf, Math.floor(from / PAGE));
        const counts = !this.historyIndex.reversals.isUndone(entry.seq, asOf);
        moment = {
          seq: entry.seq,
          hash: entry.hash,
          state: counts ? this.fold(moment.state, entry) : this.foldUndone(moment.state, entry),
        };
      }
    }
    const unproven = moment === base && base.seq > 0;
    return unproven && (await entryAt(this.source, base.seq))?.hash !== base.hash ? undefined : moment;
  }

  private foldUndone(state: State, { events }: Entry): State {
    return events.reduce((folded, event) => this.rulebook.evolveUndone(folded, event), state);
  }

  /** Files a moment under each page that starts between it and the next entry, beyond the page that a fold began at. */
  private saveCheckpoints(moment: Moment, next: number, asOf: number, beyond = 0): void {
    for (let page = Math.max(Math.ceil(moment.seq / PAGE), beyond + 1); page * PAGE < next; page++) {
      const { seq, hash, state } = moment;
      const version = this.historyIndex.reversals.versionOf(page * PAGE, asOf);
      this.checkpoints.set(page, version, { seq, hash, state });
      if (version === this.todaysVersionOf(page)) this.persist(page);
    }
  }

  private persist(page: number): void {
    this.checkpoints.persist?.(page, this.todaysVersionOf(page), this.todaysVersionOf(page - 1));
  }

  private todaysVersionOf(page: number): string {
    return this.historyIndex.reversals.versionOf(page * PAGE, Infinity);
  }
}

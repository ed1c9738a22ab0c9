import type { RecordedEvent, Rulebook, State } from '@ledger/rulebook';
import { type Entry, GENESIS } from '../format/entry.js';
import { paced, pacedIfLarge } from '../concurrency/event-loop.js';
import { eventsLacking } from '../format/same-events.js';
import type { HistoryIndex } from './history-index.js';
import { reachOf } from './reversals.js';
import { readChunks, entryAt, type EntrySource, BLOCK, splitIntoBlocks, type Span } from '../log/spans.js';

/** The state after the entry numbered `seq`. */
export interface StateAt {
  readonly seq: number;
  readonly hash: string;
  readonly state: State;
}

/** An event, upcast, with the state on each side of it. */
export interface Step {
  readonly entry: Entry;
  readonly event: RecordedEvent;
  /** Its place among the entry's events. Restated events may share a number. */
  readonly place: number;
  /** The state before the entry's first event. */
  readonly start: State;
  readonly before: State;
  readonly after: State;
}

export const INITIAL_STATE: StateAt = { seq: 0, hash: GENESIS, state: {} };

/** The state at the start of each block, in each version of the history before it. Any of them may be missing. */
export interface Checkpoints {
  get(block: number, version: string): StateAt | undefined | Promise<StateAt | undefined>;
  set(block: number, version: string, folded: StateAt): void;
  /** Says that a checkpoint is of today's history, which is the one worth keeping over a restart. */
  persist?(block: number, version: string, versionBefore: string): void;
}

const LATEST_KEPT = 32;

/** Gives the state at any position: the fold of the entries up to it that are not undone, as they have been restated. */
export class Timeline {
  /** The last few states that no reversal has reached behind. Most undos go back only this far. */
  private latest: StateAt[] = [];

  constructor(
    readonly rulebook: Rulebook,
    readonly source: EntrySource,
    readonly history: HistoryIndex,
    private readonly checkpoints: Checkpoints,
    /** Whether each entry is decided again before it is added, so that today's code is known to give it. */
    readonly isVerified = false,
  ) {}

  fold(state: State, { events }: { readonly events: readonly RecordedEvent[] }): State {
    let evolved = state;
    for (const event of events) evolved = this.rulebook.evolveStored(evolved, event);
    return evolved;
  }

  /** Moves the present on by an entry that is not a reversal. `state` is its fold, if the caller has that already. */
  advance(present: StateAt, entry: Entry, state = this.fold(present.state, entry)): StateAt {
    this.saveCheckpoints(present, entry.seq, present.seq);
    this.history.note(entry);
    const folded = { seq: entry.seq, hash: entry.hash, state };
    if (this.latest.push(folded) > LATEST_KEPT) this.latest.shift();
    return folded;
  }

  /** Moves the present on by a reversal, which the source must already hold. */
  async reverse(present: StateAt, entry: Entry): Promise<StateAt> {
    this.saveCheckpoints(present, entry.seq, present.seq);
    this.history.note(entry);
    const reversal = this.history.reversals.all.at(-1);
    const reached = reversal ? reachOf(reversal) : 0;
    this.latest = this.latest.filter(({ seq }) => seq < reached);
    const folded = await this.stateAt(entry.seq);
    // A redo finds its checkpoints in memory, and the file still has the undo's.
    for await (const { upTo } of paced(splitIntoBlocks({ after: reached - 1, upTo: entry.seq - 1 })))
      if (upTo % BLOCK === 0) this.persist(upTo / BLOCK);
    return folded;
  }

  /** The state after the last whole entry up to `position`, leaving out what was undone as of position `asOf`. */
  async stateAt(position: number, asOf = position): Promise<StateAt> {
    const { reversals } = this.history;
    const isToday = asOf >= (reversals.all.at(-1)?.seq ?? 0);
    const recent = isToday ? this.latest.findLast(({ seq }) => seq <= position) : undefined;
    const isNear = recent && recent.seq > position - BLOCK;
    let folded = isNear ? await this.foldFrom(recent, recent.seq, position, asOf) : undefined;
    for (let block = Math.floor(position / BLOCK); !folded; block--) {
      if (block < 0) throw new Error('The ledger does not start at its beginning.');
      const version = reversals.versionOf(block * BLOCK, asOf);
      const checkpoint = block === 0 ? INITIAL_STATE : await this.checkpoints.get(block, version);
      folded = checkpoint && (await this.foldFrom(checkpoint, block * BLOCK, position, asOf));
    }
    return folded;
  }

  /** The events of some entries that count as of position `asOf`, each with the state around it. They follow `after`. */
  async *steps(after: number, entries: AsyncIterable<Entry>, asOf: number): AsyncGenerator<Step, void> {
    let { state } = await this.stateAt(after, asOf);
    for await (const entry of entries) {
      const start = state;
      const events = this.liveEvents(entry, asOf);
      state = this.foldLeftOut(state, entry, events);
      for await (const [place, event] of pacedIfLarge(entry, events.map(this.rulebook.upcast).entries()))
        yield {
          entry,
          event,
          place,
          start,
          before: state,
          after: (state = this.rulebook.evolveStored(state, event)),
        };
    }
  }

  /** The events that count for an entry as of a position. It has none if it is undone or voided. */
  private liveEvents(entry: Entry, asOf: number): readonly RecordedEvent[] {
    const { reversals, corrections } = this.history;
    return reversals.isUndone(entry.seq, asOf) ? [] : corrections.eventsOf(entry, asOf);
  }

  /** Folds a span of today's history again, only for the checkpoints that this leaves. */
  async checkpoint({ after, upTo }: Span, signal: AbortSignal): Promise<void> {
    await this.foldFrom(await this.stateAt(after, upTo), after, upTo, upTo, signal);
  }

  /** Gives nothing if the base is not from this chain, as when the store has been restored from a backup. */
  private async foldFrom(
    base: StateAt,
    from: number,
    position: number,
    asOf: number,
    signal?: AbortSignal,
  ): Promise<StateAt | undefined> {
    let folded = base;
    for await (const entries of paced(readChunks(this.source, { after: from, upTo: position }), signal)) {
      for (const entry of entries) {
        if (folded === base && entry.previous !== base.hash) return undefined;
        this.saveCheckpoints(folded, entry.seq, asOf, Math.floor(from / BLOCK));
        const events = this.liveEvents(entry, asOf);
        folded = {
          seq: entry.seq,
          hash: entry.hash,
          state: this.fold(this.foldLeftOut(folded.state, entry, events), { events }),
        };
      }
    }
    const unproven = folded === base && base.seq > 0;
    return unproven && (await entryAt(this.source, base.seq))?.hash !== base.hash ? undefined : folded;
  }

  /** The stored events that no longer count can still be read, so what they let out stays known. */
  private foldLeftOut(state: State, { events }: Entry, live: readonly RecordedEvent[]): State {
    if (live === events) return state;
    return eventsLacking(events, live).reduce(
      (folded, event) => this.rulebook.evolveUndone(folded, event),
      state,
    );
  }

  /** Files a state under each block that starts between it and the next entry, beyond the block that a fold began at. */
  private saveCheckpoints(folded: StateAt, next: number, asOf: number, beyond = 0): void {
    for (let block = Math.max(Math.ceil(folded.seq / BLOCK), beyond + 1); block * BLOCK < next; block++) {
      const { seq, hash, state } = folded;
      const version = this.history.reversals.versionOf(block * BLOCK, asOf);
      this.checkpoints.set(block, version, { seq, hash, state });
      if (version === this.currentVersion(block)) this.persist(block);
    }
  }

  private persist(block: number): void {
    this.checkpoints.persist?.(block, this.currentVersion(block), this.currentVersion(block - 1));
  }

  private currentVersion(block: number): string {
    return this.history.reversals.versionOf(block * BLOCK, Infinity);
  }
}

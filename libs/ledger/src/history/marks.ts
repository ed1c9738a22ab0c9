import {
  type Audience,
  campaignForked,
  disclosed,
  EVERYONE,
  isFactOf,
  redone,
  sessionEnded,
  sessionStarted,
  undone,
} from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';
import { type Reversal, Reversals } from './reversals.js';

export interface Boundary {
  readonly seq: number;
  readonly at: string;
  readonly title: string | undefined;
}

export interface SessionBounds {
  readonly number: number;
  readonly start: Boundary;
  readonly end?: Boundary;
}

export interface SavedMarks {
  readonly upTo: number;
  readonly forkedAt: number;
  readonly reversals: readonly Reversal[];
  readonly sessions: readonly SessionBounds[];
  readonly shownToAll: readonly number[];
  readonly shownToSome: readonly (readonly [number, readonly Audience[]])[];
}

const TAG_LENGTH = 16;
const TO_ALL: readonly Audience[] = [EVERYONE];

/** What a ledger says about its own past, outside undo: reversals, disclosures, sessions and the latest fork. */
export class Marks {
  readonly reversals = new Reversals();
  readonly sessions: SessionBounds[];
  forkedAt: number;

  private upTo: number;
  private readonly shownToAll: Set<number>;
  private readonly shownToSome: Map<number, readonly Audience[]>;

  constructor(saved?: SavedMarks) {
    this.upTo = saved?.upTo ?? 0;
    this.forkedAt = saved?.forkedAt ?? 0;
    this.sessions = [...(saved?.sessions ?? [])];
    this.shownToAll = new Set(saved?.shownToAll);
    this.shownToSome = new Map(saved?.shownToSome);
    for (const reversal of saved?.reversals ?? []) this.reversals.add(reversal);
  }

  get size(): number {
    return this.reversals.all.length + this.shownToAll.size + this.shownToSome.size;
  }

  /** The audiences that an event has been disclosed to. */
  disclosuresOf(seq: number): readonly Audience[] | undefined {
    return this.shownToAll.has(seq) ? TO_ALL : this.shownToSome.get(seq);
  }

  /** Takes note of an entry. Doing so twice is harmless. */
  note({ seq, at, hash, events }: Entry): void {
    if (seq <= this.upTo) return;
    this.upTo = seq;
    for (const fact of events) {
      if (isFactOf(disclosed, fact)) this.widen(fact.data.events, fact.data.to);
      else if (isFactOf(undone, fact) || isFactOf(redone, fact)) {
        const undoes = fact.type === undone.type;
        this.reversals.add({ seq, tag: hash.slice(0, TAG_LENGTH), undoes, entries: fact.data.entries });
      } else if (isFactOf(sessionStarted, fact)) {
        this.sessions.push({ number: fact.data.number, start: { seq, at, title: fact.data.title } });
      } else if (isFactOf(sessionEnded, fact)) {
        const open = this.sessions.pop();
        if (open) this.sessions.push({ ...open, end: { seq, at, title: fact.data.title } });
      } else if (fact.type === campaignForked.type) this.forkedAt = fact.seq;
    }
  }

  save(): SavedMarks {
    return {
      upTo: this.upTo,
      forkedAt: this.forkedAt,
      reversals: this.reversals.all,
      sessions: this.sessions,
      shownToAll: [...this.shownToAll],
      shownToSome: [...this.shownToSome],
    };
  }

  private widen(events: readonly number[], to: Audience): void {
    for (const seq of events) {
      if (to === EVERYONE) this.shownToAll.add(seq);
      else this.shownToSome.set(seq, [...(this.shownToSome.get(seq) ?? []), to]);
    }
  }
}

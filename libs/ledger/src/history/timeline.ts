import { redone, type Rulebook, undone, type World } from '@ledger/rulebook';
import { type Entry, GENESIS } from '../format/entry.js';
import { pacer } from '../pace.js';
import type { Marks } from './marks.js';
import { entryAt, type EntrySource, PAGE, pagesIn } from './pages.js';

/** The world after the entry numbered `seq`. */
export interface Moment {
  readonly seq: number;
  readonly hash: string;
  readonly world: World;
}

export const BEGINNING: Moment = { seq: 0, hash: GENESIS, world: {} };

/** The world at the start of each page, in each version of the history before it. Any of them may be missing. */
export interface Checkpoints {
  get(page: number, version: string): Moment | undefined;
  set(page: number, version: string, moment: Moment): void;
}

export function isReversal({ events: [first] }: Entry): boolean {
  return first?.type === undone.type || first?.type === redone.type;
}

const LATEST_KEPT = 32;

/** Gives the world at any position: the fold of the entries up to it that are not undone. */
export class Timeline {
  /** The last few moments that no reversal has reached behind. Most undos go back only this far. */
  private latest: Moment[] = [];

  constructor(
    readonly rulebook: Rulebook,
    readonly source: EntrySource,
    readonly marks: Marks,
    private readonly checkpoints: Checkpoints,
  ) {}

  fold(world: World, { events }: Entry): World {
    let folded = world;
    for (const fact of events) folded = this.rulebook.evolve(folded, fact);
    return folded;
  }

  /** Moves the present on by an entry that is not a reversal. `world` is its fold, if the caller has that already. */
  advance(present: Moment, entry: Entry, world = this.fold(present.world, entry)): Moment {
    this.keepCheckpoints(present, entry.seq, present.seq);
    this.marks.note(entry);
    const moment = { seq: entry.seq, hash: entry.hash, world };
    if (this.latest.push(moment) > LATEST_KEPT) this.latest.shift();
    return moment;
  }

  /** Moves the present on by an undo or a redo, which the source must already hold. */
  reverse(present: Moment, entry: Entry): Promise<Moment> {
    this.keepCheckpoints(present, entry.seq, present.seq);
    this.marks.note(entry);
    const reached = this.marks.reversals.all.at(-1)?.entries[0] ?? 0;
    this.latest = this.latest.filter(({ seq }) => seq < reached);
    return this.momentAt(entry.seq);
  }

  /** The world after the last whole entry up to `position`, leaving out what was undone as of position `asOf`. */
  async momentAt(position: number, asOf = position): Promise<Moment> {
    for (const [base, from] of this.basesFor(position, asOf)) {
      const moment = await this.foldFrom(base, from, position, asOf);
      if (moment) return moment;
    }
    throw new Error('The ledger does not start at its beginning.');
  }

  /** The moments that a fold could start from, nearest first, each with the position that it holds for. */
  private *basesFor(position: number, asOf: number): Generator<[Moment, number]> {
    const { reversals } = this.marks;
    const isToday = asOf >= (reversals.all.at(-1)?.seq ?? 0);
    const recent = isToday ? this.latest.findLast(({ seq }) => seq <= position) : undefined;
    if (recent && recent.seq > position - PAGE) yield [recent, recent.seq];
    for (let page = Math.floor(position / PAGE); page >= 0; page--) {
      const checkpoint =
        page === 0 ? BEGINNING : this.checkpoints.get(page, reversals.versionOf(page * PAGE, asOf));
      if (checkpoint) yield [checkpoint, page * PAGE];
    }
  }

  /** Gives nothing if the base is not from this chain, as when the store has been restored from a backup. */
  private async foldFrom(
    base: Moment,
    from: number,
    position: number,
    asOf: number,
  ): Promise<Moment | undefined> {
    const pace = pacer();
    let moment = base;
    for (const { after, upTo } of pagesIn({ after: from, upTo: position })) {
      if (moment !== base) await pace();
      for (const entry of await this.source.between(after, upTo)) {
        if (moment === base && entry.previous !== base.hash) return undefined;
        this.keepCheckpoints(moment, entry.seq, asOf, Math.floor(from / PAGE));
        const counts = !this.marks.reversals.isUndone(entry.seq, asOf);
        moment = {
          seq: entry.seq,
          hash: entry.hash,
          world: counts ? this.fold(moment.world, entry) : moment.world,
        };
      }
    }
    const unproven = moment === base && base.seq > 0;
    return unproven && (await entryAt(this.source, base.seq))?.hash !== base.hash ? undefined : moment;
  }

  /** Files a moment under each page that starts between it and the next entry, beyond the page that a fold began at. */
  private keepCheckpoints(moment: Moment, next: number, asOf: number, beyond = 0): void {
    for (let page = Math.max(Math.ceil(moment.seq / PAGE), beyond + 1); page * PAGE < next; page++) {
      const { seq, hash, world } = moment;
      this.checkpoints.set(page, this.marks.reversals.versionOf(page * PAGE, asOf), { seq, hash, world });
    }
  }
}

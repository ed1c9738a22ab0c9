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

/** Gives the world at any position: the fold of the entries up to it that are not undone. */
export class Timeline {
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
    return { seq: entry.seq, hash: entry.hash, world };
  }

  /** Moves the present on by an undo or a redo, which the source must already hold. */
  reverse(present: Moment, entry: Entry): Promise<Moment> {
    this.keepCheckpoints(present, entry.seq, present.seq);
    this.marks.note(entry);
    return this.momentAt(entry.seq);
  }

  /** The world after the last whole entry up to `position`, leaving out what was undone as of position `asOf`. */
  async momentAt(position: number, asOf = position): Promise<Moment> {
    for (let page = Math.floor(position / PAGE); page > 0; page--) {
      const checkpoint = this.checkpoints.get(page, this.marks.reversals.versionOf(page * PAGE, asOf));
      const moment = checkpoint && (await this.foldFrom(checkpoint, page, position, asOf));
      if (moment) return moment;
    }
    const moment = await this.foldFrom(BEGINNING, 0, position, asOf);
    if (!moment) throw new Error('The ledger does not start at its beginning.');
    return moment;
  }

  /** Gives nothing if the base is not from this chain, as when the store has been restored from a backup. */
  private async foldFrom(
    base: Moment,
    page: number,
    position: number,
    asOf: number,
  ): Promise<Moment | undefined> {
    const pace = pacer();
    let moment = base;
    for (const { after, upTo } of pagesIn({ after: page * PAGE, upTo: position })) {
      if (moment !== base) await pace();
      for (const entry of await this.source.between(after, upTo)) {
        if (moment === base && entry.previous !== base.hash) return undefined;
        this.keepCheckpoints(moment, entry.seq, asOf, page);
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

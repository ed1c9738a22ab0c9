import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type CheckedEntry, checkEntry } from '../checks/check-entry.js';
import { BEGINNING, type Position, positionAfter } from '../checks/position.js';
import { Unsound } from '../checks/unsound.js';
import { hashOfContents } from '../format/chain.js';
import { firstSeqOf, withoutDerivedFields } from '../format/entry.js';
import { entryRedactedBy, ERASED_FORMAT, isErased, WORDS_APART_SINCE } from '../format/erasure.js';
import { type EntryRef, ExportedEntry, isRecord } from '../format/shapes.js';
import { malformed, rewrite, unsound, wronglyErased } from './findings.js';
import { NO_PROGRESS, type Progress, progressAfter, stretchAround } from './memory.js';
import { CannotCheck, EntriesMissing, type WatchedServer } from './server.js';

/** This is more entries than lie between two checkpoints, even in a history of millions. */
const MOST_STEPS_HELD = 20_000;

const NO_DRAWS = { checked: 0, unchecked: 0, entered: 0 };

/** The faults of a changed history that its user has chosen to live with. */
export interface Accepted {
  readonly upTo: number;
  /** By each entry's number, the hash that its contents gave. Accepting one edit must not allow the next. */
  readonly faults: Map<number, string>;
  /** The erased entries that no entry redacts. */
  readonly erasures: Set<number>;
  /** Whether the history is still being read for the first time, so that the erasures met in it are accepted too. */
  isFresh: boolean;
}

/** An entry that is known to be in the history, and the position before it. */
interface Step {
  readonly before: Position;
  readonly hash: string;
}

/** The entries that a witness has checked. New ones are added, and any that is seen again is compared with them. */
export class CheckedHistory {
  private readonly steps = new LRUCache<number, Step>({ max: MOST_STEPS_HELD });
  /** The entries that a checked entry redacts. */
  private readonly redacted = new Set<number>();

  constructor(
    private readonly server: WatchedServer,
    public progress: Progress = NO_PROGRESS,
    readonly accepted?: Accepted,
  ) {}

  get position(): Position {
    return this.progress.position;
  }

  /** Checks the next entry. `promised` is a receipt that the entries must agree with when they reach it. */
  extend(shown: unknown, promised: EntryRef): void {
    const before = this.position;
    const checked = this.check(before, shown, this.accepted?.upTo);
    const { seq, hash } = checked.position;
    if (before.seq < promised.seq && seq >= promised.seq && hash !== promised.hash)
      throw rewrite(promised, { entry: checked.entry, before });
    this.progress = progressAfter(this.progress, checked);
    this.steps.set(seq, { before, hash });
    this.noteErasure(checked.entry);
  }

  noteRedacted(seq: number): void {
    this.redacted.add(seq);
    this.settle(seq);
  }

  /** Fetches and checks the entries up to a signed head, which they must end in. */
  async extendTo(head: EntryRef, promised: EntryRef, onPage: () => void): Promise<void> {
    while (this.position.seq < head.seq) {
      for (const shown of await this.page(this.position.seq, head.seq))
        if (this.position.seq < head.seq)
          this.extend(shown, promised.seq > this.position.seq ? promised : head);
      onPage();
    }
    if (this.position.hash !== head.hash) throw rewrite(this.position);
  }

  /** Checks an entry that is no newer than the position. */
  async confirm(shown: unknown, seq: number): Promise<void> {
    if (!this.steps.has(seq)) await this.recheckAround(seq);
    const step = this.steps.get(seq);
    if (!step) throw rewrite(stretchAround(this.progress, seq).to);
    const { entry } = this.check(step.before, shown);
    if (entry.hash !== step.hash) throw rewrite({ seq, hash: step.hash }, { entry, before: step.before });
    this.noteErasure(entry);
  }

  /** The hash of a checked entry. It is undefined if none has that number. */
  async hashOf(seq: number): Promise<string | undefined> {
    if (!Number.isInteger(seq) || seq < 1 || seq > this.position.seq) return undefined;
    if (seq === this.position.seq) return this.position.hash;
    if (!this.steps.has(seq)) await this.recheckAround(seq);
    return this.steps.get(seq)?.hash;
  }

  /** Fetches and checks again the entries between the two checkpoints around an event. Gives where they end. */
  async recheckAround(seq: number): Promise<number> {
    const { from, to } = stretchAround(this.progress, seq);
    const steps = new Map<number, Step>();
    const erased: ExportedEntry[] = [];
    let position = from;
    while (position.seq < to.seq) {
      for (const shown of await this.page(position.seq, to.seq)) {
        if (position.seq >= to.seq) break;
        const before = position;
        const checked = this.check(before, shown);
        ({ position } = checked);
        if (isErased(checked.entry)) erased.push(checked.entry);
        steps.set(position.seq, { before, hash: position.hash });
      }
    }
    // Only the hash at the far end shows that these are the entries that were checked before.
    if (position.hash !== to.hash) throw rewrite(to);
    for (const [end, step] of steps) this.steps.set(end, step);
    for (const entry of erased) this.noteErasure(entry);
    return to.seq;
  }

  /** After an unsealing, checks every entry afresh, since the secrets and their seeds can now be checked too. */
  async checkUnsealed(onPage: (checked: number) => void): Promise<void> {
    if (!this.progress.isUnsealed) return;
    const afresh = new CheckedHistory(this.server, NO_PROGRESS, this.accepted);
    await afresh.extendTo(this.position, this.position, () => onPage(afresh.position.seq));
    // An entry that was known not to be a note must not become one by having been erased since.
    const known = new Set(this.progress.earlyNotes);
    const earlyNotes = afresh.progress.earlyNotes?.filter((seq) => known.has(seq));
    this.progress = { ...afresh.progress, earlyNotes, isUnsealed: undefined };
  }

  /** Whether an entry comes straight after the position, going by its numbers alone. */
  isNext(shown: unknown): boolean {
    const { seq, events } = isRecord(shown) ? shown : {};
    return Array.isArray(events) && firstSeqOf({ seq: Number(seq), events }) === this.position.seq + 1;
  }

  /** Goes on without an erased entry's redaction, if the user has accepted that it has none. Says whether they have. */
  excuse(seq: number): boolean {
    if (!this.accepted?.erasures.has(seq) && !(this.accepted?.isFresh && seq <= this.accepted.upTo))
      return false;
    this.accepted.erasures.add(seq);
    this.settle(seq);
    return true;
  }

  private settle(seq: number): void {
    const { unnamed } = this.progress;
    if (unnamed?.includes(seq))
      this.progress = { ...this.progress, unnamed: unnamed.filter((other) => other !== seq) };
  }

  private noteErasure(entry: ExportedEntry): void {
    const named = entryRedactedBy(entry);
    if (named !== undefined && named < entry.seq) this.noteRedacted(named);
    if (!isErased(entry) || this.accepted?.faults.has(entry.seq)) return;
    const { seq, rules } = entry;
    const { unnamed = [], earlyNotes } = this.progress;
    if (rules < WORDS_APART_SINCE && earlyNotes?.includes(seq) === false)
      throw wronglyErased(seq, 'It is erased, and it was not a note.');
    if (!this.redacted.has(seq) && !unnamed.includes(seq))
      this.progress = { ...this.progress, unnamed: [...unnamed, seq] };
  }

  private async page(after: number, upTo: number): Promise<readonly unknown[]> {
    const entries = await this.server.entries(after, upTo);
    if (entries.length > 0) return entries;
    throw new EntriesMissing(`The server signed for entry ${upTo}, and gives no entry after ${after}.`);
  }

  private check(before: Position, shown: unknown, acceptUpTo = BEGINNING.seq): CheckedEntry {
    const value = withoutDerivedFields(shown);
    if (isRecord(value) && Number(value.format) > ERASED_FORMAT)
      throw new CannotCheck(
        `The entries after ${before.seq} are in a later format than this release reads. Upgrade.`,
      );
    try {
      return checkEntry(before, value);
    } catch (error) {
      if (!z.validate(ExportedEntry, value)) throw malformed(Unsound.from(error), before, value);
      const { seq } = value;
      const faults = this.accepted?.faults;
      if (seq > before.seq && seq <= acceptUpTo && !faults?.has(seq)) faults?.set(seq, hashOfContents(value));
      if (seq <= before.seq || !faults?.has(seq) || faults.get(seq) !== hashOfContents(value))
        throw unsound(Unsound.from(error), before, value);
      return { entry: value, position: positionAfter(before, value), draws: NO_DRAWS, reseeded: false };
    }
  }
}

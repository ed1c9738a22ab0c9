import { inputCorrected, redone, undone, voided } from '@ledger/rulebook';
import { sha256 } from '../format/chain.js';
import type { Entry } from '../format/entry.js';
import { countWhile } from '../log/count-while.js';

/** An undo, a redo or a correction: an entry that changes what counts of the history before it. */
export interface Reversal {
  readonly seq: number;
  /** The start of its entry's hash. */
  readonly tag: string;
  readonly undoes: boolean;
  /** Those that it undoes or redoes, in ascending order. A correction has none. */
  readonly entries: readonly number[];
  /** The entry that it takes out for as long as it is not undone itself. */
  readonly voids?: number | undefined;
  /** The first entry that it may change, if it is a correction, reverses one, or restates anything. */
  readonly restatesFrom?: number | undefined;
}

const REVERSING = new Set([undone.type, redone.type, inputCorrected.type, voided.type]);

export const isReversal = ({ events: [first] }: Entry): boolean => REVERSING.has(first?.type ?? '');

/** The first entry that a reversal reaches. */
export const reachOf = ({ restatesFrom, entries }: Reversal): number => restatesFrom ?? entries[0] ?? 0;

/** Looking for one that reaches far back skips this many at a time. */
const RUN = 128;

/** Every reversal so far, which together say which entries counted at any position. */
export class Reversals {
  private readonly byEntry = new Map<number, Reversal[]>();
  private readonly voiding = new Map<number, Reversal[]>();
  private readonly digests = new WeakMap<Reversal, string>();
  /** For each run of reversals, the lowest entry that any of them reaches. */
  private readonly lowest: number[] = [];
  readonly all: Reversal[] = [];

  add(reversal: Reversal): void {
    const run = Math.floor(this.all.length / RUN);
    this.lowest[run] = Math.min(this.lowest[run] ?? Infinity, reachOf(reversal));
    this.all.push(reversal);
    const { voids } = reversal;
    if (voids !== undefined) this.voiding.set(voids, [...(this.voiding.get(voids) ?? []), reversal]);
    for (const entry of reversal.entries) {
      const earlier = this.byEntry.get(entry);
      if (earlier) earlier.push(reversal);
      else this.byEntry.set(entry, [reversal]);
    }
  }

  /** How many reversals there are among the entries up to a position. */
  countUpTo(position: number): number {
    return countWhile(this.all, ({ seq }) => seq <= position);
  }

  /** How much of the history up to a position still counts the same at `asOf`. A reversal in between may reach behind it. */
  unchangedUpTo(position: number, asOf: number): number {
    return this.all
      .slice(this.countUpTo(position), this.countUpTo(asOf))
      .reduce((lowest, reversal) => Math.min(lowest, reachOf(reversal) - 1), position);
  }

  /** The undo, or else the voiding, that was keeping an entry out of the state at position `asOf`, if any was. */
  undoOf(entry: number, asOf: number): Reversal | undefined {
    const latest = this.byEntry.get(entry)?.findLast(({ seq }) => seq <= asOf);
    if (latest?.undoes) return latest;
    return this.voiding.get(entry)?.find(({ seq }) => seq <= asOf && !this.isUndone(seq, asOf));
  }

  isUndone(entry: number, asOf: number): boolean {
    return this.undoOf(entry, asOf) !== undefined;
  }

  /** Whether an entry is out by an undo, and so would stay out if it were voided no longer. */
  isTakenBack(entry: number, asOf: number): boolean {
    const undo = this.undoOf(entry, asOf);
    return undo !== undefined && undo.voids === undefined;
  }

  /** The entries that were out of the state at a position, in no order. */
  undoneAt(position: number): number[] {
    return [...new Set([...this.byEntry.keys(), ...this.voiding.keys()])].filter((entry) =>
      this.isUndone(entry, position),
    );
  }

  /**
   * Names the version of the history up to `position` that counted at `asOf`. Checkpoints are filed under this name,
   * so none can serve a state that an undo has reached behind. An undo and its redo cancel out, and an undo is named by
   * what it takes out, so going back and forth finds the same checkpoints again. One that restates is a version of its own.
   */
  versionOf(position: number, asOf: number): string {
    const index = this.lastToReach(position, this.countUpTo(asOf));
    const last = this.all[index];
    if (!last?.undoes || last.restatesFrom !== undefined) return last?.tag ?? '';
    const digest = this.digests.get(last) ?? sha256(last.entries.join()).slice(0, 32);
    this.digests.set(last, digest);
    return `${this.all[this.lastToReach(position, index)]?.tag ?? ''}-${digest}`;
  }

  /** Among the first `count` reversals, the index of the last that reaches up to a position and is not cancelled out. */
  private lastToReach(position: number, count: number): number {
    const redos: number[] = [];
    for (let index = count - 1; index >= 0; index--) {
      if ((this.lowest[Math.floor(index / RUN)] ?? 0) > position) index -= index % RUN;
      const reversal = this.all[index] as Reversal;
      const { entries, undoes, restatesFrom } = reversal;
      if (reachOf(reversal) > position) continue;
      if (restatesFrom !== undefined) return redos[0] ?? index;
      if (!undoes) redos.push(index);
      else if (this.all[redos.at(-1) ?? -1]?.entries[0] === entries[0]) redos.pop();
      else return redos[0] ?? index;
    }
    return redos[0] ?? -1;
  }
}

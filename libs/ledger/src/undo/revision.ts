import { type Command, readInput } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';
import { inputToDecideAgain } from '../format/erasure.js';
import type { Correction } from '../history/corrections.js';
import type { HistoryIndex } from '../history/history-index.js';

/** What an undo, a redo or a correction would do. Entries are in ascending order. */
export interface Proposal {
  readonly undoes?: readonly number[];
  readonly redoes?: readonly number[];
  readonly corrects?: Omit<Correction, 'seq'>;
}

/** The history up to a head as it would stand after a proposal: which entries would count, and with what input. */
export class Revision {
  /** The first entry that it may change. */
  readonly from: number;
  /**
   * Whether later entries that come out otherwise are restated. For a plain undo or redo they are blockers. An entry that
   * is redone may have missed the undo of a correction that restated it.
   */
  readonly restates: boolean;
  private readonly undoes: ReadonlySet<number>;
  private readonly redoes: ReadonlySet<number>;
  /** The entries whose own correction comes or goes. */
  private readonly retyped: ReadonlySet<number>;

  constructor(
    private readonly history: HistoryIndex,
    private readonly head: number,
    readonly proposal: Proposal,
  ) {
    const { undoes = [], redoes = [], corrects } = proposal;
    const { corrections } = history;
    [this.undoes, this.redoes] = [new Set(undoes), new Set(redoes)];
    const stale = redoes.filter((seq) => corrections.versionOf(seq, head) > 0);
    const corrected = corrections.targetsOf([...undoes, ...redoes]);
    this.retyped = new Set([...(corrects ? [corrects.entry] : []), ...corrected, ...stale]);
    this.restates = this.retyped.size > 0;
    this.from = [...this.retyped].reduce((a, b) => Math.min(a, b), undoes[0] ?? redoes[0] ?? head);
  }

  counts(seq: number): boolean {
    return !this.isUndone(seq) && this.correctionsOf(seq).every(({ input }) => input);
  }

  /** Whether it is the entry's own command that changes, and not just the play before it. */
  retypes(seq: number): boolean {
    return this.retyped.has(seq);
  }

  /** Whether any correction of an entry would stand. */
  corrects(seq: number): boolean {
    return this.correctionsOf(seq).length > 0;
  }

  /** An entry's input, with each correction laid over it in turn. */
  inputOf(entry: Entry, { input: type }: Pick<Command, 'input'>): object {
    const typed = inputToDecideAgain(entry);
    const corrections = this.correctionsOf(entry.seq);
    if (corrections.length === 0) return typed;
    return readInput(
      type,
      corrections.reduce((all, { input }) => ({ ...all, ...input }), typed),
    );
  }

  private isUndone(seq: number): boolean {
    return (
      this.undoes.has(seq) || (!this.redoes.has(seq) && this.history.reversals.isTakenBack(seq, this.head))
    );
  }

  private correctionsOf(entry: number): readonly Omit<Correction, 'seq'>[] {
    const { corrects } = this.proposal;
    const standing = this.history.corrections
      .of(entry)
      .filter(({ seq }) => seq <= this.head && !this.isUndone(seq));
    return corrects?.entry === entry ? [...standing, corrects] : standing;
  }
}

import { disclose, disclosed, entryStarred, readInput, type Rulebook, Rules, star } from '@ledger/rulebook';
import { Unsound } from '@ledger/witness';
import { z } from 'zod';
import { type Entry, inputOf, sessionBetween } from '../format/entry.js';
import { HistoryIndex } from '../history/history-index.js';
import { BLOCK } from '../log/spans.js';
import { isReversal } from '../history/reversals.js';
import { INITIAL_STATE, type Checkpoints, type StateAt, Timeline } from '../history/timeline.js';
import { decideHistoryCommand } from '../undo/history-commands.js';
import { isDecidedByRules } from '../undo/undoable.js';
import { decideAgain, differenceFrom, refusedBecause, type Replay, senderOf } from '../undo/decide-again.js';
import { UndoableEntries, type Overflow, OverflowFailed } from './undoable-entries.js';

/** The present version of each block that is still in reach of an undo. */
class CheckpointsInReach implements Checkpoints {
  private readonly blocks = new Map<number, { version: string; checkpoint: StateAt }>();

  constructor(private readonly recent: UndoableEntries) {}

  get(block: number, version: string): StateAt | undefined {
    const kept = this.blocks.get(block);
    return kept?.version === version ? kept.checkpoint : undefined;
  }

  set(block: number, version: string, checkpoint: StateAt): void {
    this.blocks.set(block, { version, checkpoint });
    for (const oldest of this.blocks.keys()) {
      if (oldest === block || this.recent.reaches(oldest * BLOCK)) break;
      this.blocks.delete(oldest);
    }
  }
}

/**
 * Plays a whole ledger again, and checks that the rules give each entry's events. It trusts no cache, and remembers
 * only as much as an undo can reach, so its memory does not follow the ledger's length.
 */
export class RulesCheck {
  private present = INITIAL_STATE;
  private readonly recent: UndoableEntries;
  private readonly timeline: Timeline;

  constructor(
    private readonly rulebook: Rulebook,
    overflow: Overflow,
  ) {
    this.recent = new UndoableEntries(overflow);
    this.timeline = new Timeline(
      rulebook,
      this.recent,
      new HistoryIndex(rulebook),
      new CheckpointsInReach(this.recent),
    );
  }

  /** Says whether the entry could be decided again. One that could not is folded on trust, if it has the right shape. */
  async check(entry: Entry, size: number): Promise<boolean> {
    const checkable = this.canDecide(entry);
    const { state, mismatch } = checkable ? await this.replay(entry) : { mismatch: this.misshapen(entry) };
    if (mismatch !== undefined) throw new Unsound('rules', mismatch);

    const before = this.present;
    await this.recent.add(entry, size);
    this.present = isReversal(entry)
      ? await this.timeline.reverse(before, entry)
      : this.timeline.advance(before, entry, state);
    if (entry.session !== sessionBetween(before.state, this.present.state)) {
      throw new Unsound('rules', 'It names a session that was not running.');
    }
    return checkable;
  }

  /** A disclosure or a star reads the entry that it names, which may be older than any that this check still holds. */
  private canDecide({ command: { name, input } }: Entry): boolean {
    const shown =
      [disclose.name, star.name].includes(name) && 'entry' in input ? Number(input.entry) : undefined;
    const forgotten =
      shown !== undefined && shown >= 1 && shown < this.present.seq && !this.recent.reaches(shown - 1);
    return !forgotten;
  }

  private async replay(entry: Entry): Promise<Replay> {
    const { name } = entry.command;
    const { state } = this.present;
    const command = this.rulebook.commands.get(name);
    if (!command) return { mismatch: `There is no command ${name}.` };
    try {
      // Rules are only ever handed clean input, so a forger gains nothing by recording any other.
      const input = readInput(command.input, inputOf(entry.command));
      if (isDecidedByRules(command)) return decideAgain(entry, state, this.rulebook, input);
      const sender = senderOf(entry, state);
      const { events } = await decideHistoryCommand(
        command,
        input,
        sender,
        this.timeline,
        this.present,
        new Rules(entry.rules),
      );
      return { mismatch: differenceFrom(entry, events) };
    } catch (error) {
      if (error instanceof OverflowFailed) throw error;
      return { mismatch: refusedBecause(error) };
    }
  }

  private misshapen({ command, events }: Entry): string | undefined {
    const [only, noun] = command.name === star.name ? [entryStarred, 'star'] : [disclosed, 'disclosure'];
    const odd = events.find(({ type, data }) => type !== only.type || !z.validate(only.shape, data));
    return odd && `Event ${odd.seq} is not a well-formed ${noun}, and a ${noun} does nothing else.`;
  }
}

import { readInput, redact, RedactInput, type Rulebook, Rules } from '@ledger/rulebook';
import { redactableFields, Unsound } from '@ledger/witness';
import { type Entry, inputOf, sessionBetween } from '../format/entry.js';
import { isErased } from '../format/erasure.js';
import { HistoryIndex } from '../history/history-index.js';
import { BLOCK } from '../log/spans.js';
import { isReversal } from '../history/reversals.js';
import { INITIAL_STATE, type Checkpoints, type StateAt, Timeline } from '../history/timeline.js';
import { decideHistoryCommand } from '../undo/history-commands.js';
import { isDecidedByRules } from '../undo/undoable.js';
import { decideAgain, differenceFrom, refusedBecause, type Replay, senderOf } from '../undo/decide-again.js';
import { likelyCause } from '../undo/blocked.js';
import { decideRedaction } from '../undo/redact.js';
import { decideErasedAgain } from './erased-entries.js';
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
 * Plays a whole ledger again, and checks that the rules give each entry's events. It trusts no cache, and keeps
 * only the outline of an entry that no undo can reach, so a long ledger takes little memory.
 */
export class RulesCheck {
  private present = INITIAL_STATE;
  private readonly recent: UndoableEntries;
  private readonly timeline: Timeline;
  /** Each is kept until its redaction, which may come any time later. */
  private readonly erased = new Map<number, Entry>();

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
      true,
    );
  }

  async check(entry: Entry, size: number): Promise<void> {
    const { state, mismatch } = await this.replay(entry);
    if (mismatch !== undefined) throw new Unsound('rules', mismatch + likelyCause(this.present.state));

    const before = this.present;
    if (isErased(entry)) this.erased.set(entry.seq, entry);
    await this.recent.add(entry, size);
    this.present = isReversal(entry)
      ? await this.timeline.reverse(before, entry)
      : this.timeline.advance(before, entry, state);
    if (entry.session !== sessionBetween(before.state, this.present.state)) {
      throw new Unsound('rules', 'It names a session that was not running.');
    }
  }

  private async replay(entry: Entry): Promise<Replay> {
    const { name } = entry.command;
    const { state } = this.present;
    const command = this.rulebook.commands.get(name);
    if (!command) return { mismatch: `There is no command ${name}.` };
    if (redactableFields(entry.command) && !command.redactable)
      return { mismatch: `It claims to hold only words, and ${name} does more.` };
    try {
      if (isErased(entry)) return decideErasedAgain(entry, state, this.rulebook);
      if (name === redact.name) return this.replayRedaction(entry);
      // Rules are only ever handed clean input, so a forger gains nothing by recording any other.
      const input = readInput(command.input, inputOf(entry));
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

  private replayRedaction(entry: Entry): Replay {
    const { entry: seq } = readInput(RedactInput, inputOf(entry));
    const named = this.erased.get(seq);
    if (!named) return { mismatch: `It redacts entry ${seq}, which is not erased, or is redacted already.` };
    this.erased.delete(seq);
    const sender = senderOf(entry, this.present.state);
    const { events } = decideRedaction(named, sender, this.timeline, this.present, new Rules(entry.rules));
    return { mismatch: differenceFrom(entry, events) };
  }
}

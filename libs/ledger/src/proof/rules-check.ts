import { disclose, disclosed, readInput, type Rulebook } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';
import { Marks } from '../history/marks.js';
import { PAGE } from '../history/pages.js';
import { RecentEntries } from '../history/recent-entries.js';
import { BEGINNING, type Checkpoints, isReversal, type Moment, Timeline } from '../history/timeline.js';
import { decideAboutHistory } from '../time/about-history.js';
import { isDecidedByRules } from '../time/commands.js';
import { differenceFrom, objectionTo, refusedBecause, senderOf } from '../time/decide-again.js';
import { UNDO_DEPTH } from '../time/reach.js';
import { sessionBetween } from '../writing/seal.js';
import { Unsound } from './report.js';

/** The present version of each page that is still in reach of an undo. */
class CheckpointsInReach implements Checkpoints {
  private readonly pages = new Map<number, { version: string; moment: Moment }>();

  constructor(private readonly recent: RecentEntries) {}

  get(page: number, version: string): Moment | undefined {
    const kept = this.pages.get(page);
    return kept?.version === version ? kept.moment : undefined;
  }

  set(page: number, version: string, moment: Moment): void {
    this.pages.set(page, { version, moment });
    for (const oldest of this.pages.keys()) {
      if (oldest === page || this.recent.covers(oldest * PAGE, oldest * PAGE)) break;
      this.pages.delete(oldest);
    }
  }
}

/**
 * Plays a whole ledger again, and checks that the rules give each entry's events. It trusts no cache, and remembers
 * only as much as an undo can reach, so its memory does not follow the ledger's length.
 */
export class RulesCheck {
  private present = BEGINNING;
  private readonly recent = new RecentEntries(UNDO_DEPTH + 2 * PAGE);
  private readonly timeline: Timeline;

  constructor(private readonly rulebook: Rulebook) {
    const source = {
      between: (after: number, upTo: number) => Promise.resolve(this.recent.between(after, upTo)),
    };
    this.timeline = new Timeline(rulebook, source, new Marks(), new CheckpointsInReach(this.recent));
  }

  /** Says whether the entry could be decided again. One that could not is folded on trust, if it has the right shape. */
  async check(entry: Entry): Promise<boolean> {
    const checkable = this.canDecide(entry);
    const objection = checkable ? await this.objection(entry) : this.misshapen(entry);
    if (objection !== undefined) throw new Unsound('rules', objection);

    const before = this.present;
    this.recent.add(entry);
    this.present = isReversal(entry)
      ? await this.timeline.reverse(before, entry)
      : this.timeline.advance(before, entry);
    if (entry.session !== sessionBetween(before.world, this.present.world)) {
      throw new Unsound('rules', 'It names a session that was not running.');
    }
    return checkable;
  }

  private canDecide({ rules, command: { name, input } }: Entry): boolean {
    const shown = name === disclose.name && 'entry' in input ? Number(input.entry) : undefined;
    const forgotten =
      shown !== undefined && shown >= 1 && shown < this.present.seq && !this.recent.covers(shown - 1, shown);
    return !forgotten && this.rulebook.decidesAsIn(rules, name);
  }

  private async objection(entry: Entry): Promise<string | undefined> {
    const { name } = entry.command;
    const { world } = this.present;
    const command = this.rulebook.commands.get(name);
    if (!command) return `There is no command ${name}.`;
    try {
      // Rules are only ever handed clean input, so a forger gains nothing by recording any other.
      const input = readInput(command.input, entry.command.input);
      if (isDecidedByRules(command))
        return objectionTo({ ...entry, command: { ...entry.command, input } }, world, this.rulebook);
      const { facts } = await decideAboutHistory(
        command,
        input,
        senderOf(entry, world),
        this.timeline,
        this.present,
      );
      return differenceFrom(entry, facts);
    } catch (error) {
      return refusedBecause(error);
    }
  }

  private misshapen({ command, events }: Entry): string | undefined {
    if (command.name === disclose.name && events.some(({ type }) => type !== disclosed.type))
      return 'A disclosure does nothing but disclose.';
    const odd = events.find(
      ({ type, data }) => !this.rulebook.events.get(type)?.shape.safeParse(data).success,
    );
    return odd && `Event ${odd.seq} is not a well-formed ${odd.type}.`;
  }
}

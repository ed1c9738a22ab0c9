import { CONFIGURE, type RecordedEvent, Refusal, refuse, type State } from '@ledger/rulebook';
import { redactableFields } from '@ledger/witness';
import type { Entry } from '../format/entry.js';
import { areItsEvents, isRedactable } from '../format/erasure.js';
import { ENTRY_LIMITS } from '../format/records.js';
import { areSameEvents } from '../format/same-events.js';
import type { Timeline } from '../history/timeline.js';
import { readEntries } from '../log/spans.js';
import type { ViewerFilter } from '../secrecy/viewer-filter.js';
import { likelyCause, nameEntries } from './blocked.js';
import { checkCanRestate } from './carrying-over.js';
import { comesOutAsWritten, decideWithSameDice } from './decide-again.js';
import type { EntrySummary } from './depth.js';
import { Revision } from './revision.js';
import { isDecidedByRules, isUndoable } from './undoable.js';

export interface Blocker {
  readonly entry: Entry;
  /** What deciding it again threw. */
  readonly cause: unknown;
}

/** An entry that comes out otherwise, with its events as they stand and as they would. */
export interface Difference {
  readonly entry: number;
  readonly before: readonly RecordedEvent[];
  readonly after: readonly RecordedEvent[];
}

export interface Replayed {
  readonly blockers: readonly number[];
  readonly firstBlocker?: Blocker | undefined;
  readonly differences: readonly Difference[];
  /** Whether a secret may come out otherwise. It rests only on which entries have a sealed event, as anyone can tell. */
  readonly mayRestateSecrets: boolean;
  /** The state after the last play, if anything may have been restated. */
  readonly state?: State | undefined;
}

/** The entries that an undo or a redo reverses, in ascending order, and what that does to the play since. */
export interface Reversed {
  readonly entries: readonly number[];
  readonly replayed: Replayed;
}

export const NOTHING_REPLAYED: Replayed = { blockers: [], differences: [], mayRestateSecrets: false };

/** The rest of the entry is left for its command. */
const MOST_RESTATED_BYTES = ENTRY_LIMITS.bytes - 16 * 1024;

const tooManyChange = (count: number) =>
  new Refusal(
    'too-large',
    'entry-too-large',
    `At least ${count} entries would change, which is more than one entry can record. Put it right from today on instead.`,
  );

const DIFFERS = new Error('It would come out otherwise.');

/**
 * Decides some entries again as a revision has them, each with its own dice. One that cannot stand is left out in turn,
 * so those that depend on it are found too. `since` is every entry from the revision's first to the head.
 */
export async function replay(
  revision: Revision,
  since: readonly EntrySummary[],
  timeline: Timeline,
  viewerFilter: ViewerFilter,
): Promise<Replayed> {
  const replayed = await decideEach(revision, since, timeline, viewerFilter);
  const { seq: head, state } = viewerFilter.head;
  const restated = replayed.differences.map(({ entry }) => entry);
  const changed = new Set([...replayed.blockers, ...restated]);
  if (changed.size === 0 || timeline.isVerified || !timeline.rulebook.outside.areInPlay(state))
    return replayed;

  // An outside game's rule may have been edited. What that changes must not be recorded as following from the revision.
  const asItStands = new Revision(timeline.history, head, {});
  const { blockers } = await decideEach(asItStands, since, timeline, viewerFilter);
  const edited = blockers.filter((seq) => changed.has(seq));
  for (const seq of restated)
    if (!asItStands.counts(seq) && !(await comesOutAsWritten(seq, timeline))) edited.push(seq);
  if (edited.length === 0) return replayed;
  return refuse(
    'rule-failed',
    `${nameEntries(edited)} would no longer come out as played, even without this change, so nothing was done.${likelyCause(state)}`,
  );
}

async function decideEach(
  revision: Revision,
  since: readonly EntrySummary[],
  timeline: Timeline,
  viewerFilter: ViewerFilter,
): Promise<Replayed> {
  const { rulebook, source, history } = timeline;
  const head = viewerFilter.head.seq;
  // An outside game may be unable to fold even an entry that no undo reaches, such as a session's end.
  const foldsAll = rulebook.outside.areInPlay(viewerFilter.head.state);
  const [first, last] = [
    since[0],
    since.findLast(({ seq, undoable }) => (undoable || foldsAll) && revision.counts(seq)),
  ];
  if (!first || !(last || revision.restates || foldsAll)) return NOTHING_REPLAYED;
  const blockers: number[] = [];
  const differences: Difference[] = [];
  let firstBlocker: Blocker | undefined;
  let bytes = 0;
  let { state } = await timeline.stateAt(first.firstSeq - 1, head);

  function decide(entry: Entry): State {
    const command = rulebook.commands.get(entry.command.name);
    if (!command) throw new Error(`No rule decides ${entry.command.name}.`);
    if (!isUndoable(entry, rulebook) || !isDecidedByRules(command))
      return entry.events.reduce((folded, event) => rulebook.evolve(folded, event), state);
    // A note of the first rules versions depends on no play, and loses its whole input when it is erased.
    if (isRedactable(entry) && !redactableFields(entry.command)) return state;
    const outcome = decideWithSameDice(entry, command, revision, state, rulebook);
    if (isRedactable(entry)) {
      if (areItsEvents(entry, outcome.events)) return outcome.state;
      // Words are never restated, since a redaction could not reach that copy.
      throw new Error('Its words would reach other people, or come from someone else.');
    }
    const before = history.corrections.decidedEvents(entry, head);
    if (areSameEvents(before, outcome.events)) return outcome.state;
    if (!revision.restates) throw DIFFERS;
    checkCanRestate(
      { entry, before, state, outcome, isRetyped: revision.retypes(entry.seq) },
      timeline,
      viewerFilter,
    );
    differences.push({ entry: entry.seq, before, after: outcome.events });
    bytes += Buffer.byteLength(JSON.stringify({ entry: entry.seq, events: outcome.events }));
    return outcome.state;
  }

  for await (const entry of readEntries(source, { after: first.firstSeq - 1, upTo: last?.seq ?? 0 })) {
    if (!revision.counts(entry.seq)) continue;
    if (entry.seq < history.forkedAt) checkStaysOut(entry, timeline, viewerFilter);
    if (foldsAll && isUndoable(entry, rulebook) && entry.command.name !== CONFIGURE)
      rulebook.outside.checkHasGames(state);
    try {
      state = decide(entry);
    } catch (cause) {
      // It is no blocker, since a cascade would undo it.
      if (!isUndoable(entry, rulebook)) throw cause;
      blockers.push(entry.seq);
      firstBlocker ??= { entry, cause };
      if (entry.seq === revision.proposal.corrects?.entry) break;
    }
    if (bytes > MOST_RESTATED_BYTES) throw tooManyChange(differences.length);
  }
  rulebook.outside.checkHasGames(state);
  const mayRestateSecrets = revision.restates && since.some(({ hasSecret }) => hasSecret);
  return {
    blockers,
    firstBlocker,
    differences,
    mayRestateSecrets,
    state: revision.restates ? state : undefined,
  };
}

/** In a fork the GM could bring back a bid, close the auction and read it, and the table would never know. */
function checkStaysOut(entry: Entry, { history }: Timeline, viewerFilter: ViewerFilter): void {
  if (history.reversals.isUndone(entry.seq, viewerFilter.head.seq) && !viewerFilter.seesAll(entry))
    refuse(
      'sealed-from-gm',
      `Entry ${entry.seq} is a player's secret from before the fork, and stays undone here.`,
    );
}

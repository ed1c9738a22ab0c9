import {
  badField,
  cardsDrawn,
  diceRolled,
  disclosed,
  forbid,
  type Input,
  refuse,
  type UndoInput,
  unknown,
} from '@ledger/rulebook';
import type { Timeline } from '../history/timeline.js';
import type { ViewerFilter } from '../secrecy/viewer-filter.js';
import { checkNotBlocked } from './blocked.js';
import { checkUndoDepth, type DepthCheck, entriesSince, type EntrySummary } from './depth.js';
import { namedEntry } from './named-entry.js';
import { NOTHING_REPLAYED, replay, type Reversed } from './replay.js';
import { Revision } from './revision.js';
import { latestBeforeAnnotations } from './stars.js';
import { isUndoable } from './undoable.js';

const REVEALING = new Set([diceRolled.type, cardsDrawn.type, disclosed.type]);

/**
 * Finds the entry that a player may undo: their latest, if it showed them nothing new. All other cases get the same
 * refusal, so that it gives no secret away.
 */
async function findRetractable(
  { entry, session, after }: Input<UndoInput>,
  timeline: Timeline,
  viewerFilter: ViewerFilter,
) {
  const latest = await latestBeforeAnnotations(timeline, viewerFilter);
  const allowed =
    latest !== undefined &&
    (session ?? after) === undefined &&
    (entry ?? latest.seq) === latest.seq &&
    latest.command.by === viewerFilter.viewer.id &&
    timeline.rulebook.commands.get(latest.command.name)?.retractable === true &&
    viewerFilter.seesAll(latest) &&
    !latest.events.some(({ type }) => REVEALING.has(type));
  if (allowed) return [latest.seq];
  return forbid(
    'not-retractable',
    'A player may undo only the latest entry, if it is their own and drew and revealed nothing. Ask the GM.',
  );
}

interface Selection {
  /** Every entry from the oldest one concerned to the head. */
  readonly since: readonly EntrySummary[];
  readonly chosen: readonly EntrySummary[];
}

async function select(
  { entry, session, after }: Input<UndoInput>,
  timeline: Timeline,
  head: number,
  checkDepth: DepthCheck,
): Promise<Selection> {
  const { history } = timeline;
  // A session's summary is no play, so only an undo that names its entry takes it back.
  const summaries = history.annotations.allSummaries();
  // A voided entry is taken too, or it would come back with the undo of its voiding.
  const isLiveAndUndoable = (one: EntrySummary) =>
    one.undoable && !summaries.has(one.seq) && !history.reversals.isTakenBack(one.seq, head);
  if (entry !== undefined) {
    const target = await namedEntry(timeline.source, entry, head);
    if (!isUndoable(target, timeline.rulebook)) {
      const hint =
        'Members, keys, webhooks, archiving, session boundaries, stars and disclosures stand; ledger.redo reverses an undo.';
      refuse('not-undoable', `Entry ${entry} is outside undo. ${hint}`);
    }
    if (history.reversals.isUndone(entry, head))
      refuse('already-undone', `Entry ${entry} is already undone or voided.`);
    const since = await entriesSince(timeline, head, entry - 1, checkDepth);
    return { since, chosen: since.slice(0, 1) };
  }
  if (session !== undefined) {
    const { start } = history.sessions[session - 1] ?? unknown('session', session);
    const since = await entriesSince(timeline, head, start.seq, checkDepth);
    return { since, chosen: since.filter((one) => one.session === session && isLiveAndUndoable(one)) };
  }
  const since = await entriesSince(
    timeline,
    head,
    after ?? 0,
    checkDepth,
    after === undefined ? isLiveAndUndoable : undefined,
  );
  return { since, chosen: since.filter(isLiveAndUndoable) };
}

function checkOneTarget({ entry, session, after }: Input<UndoInput>): void {
  if ([entry, session, after].filter((target) => target !== undefined).length > 1)
    badField('entry', 'and session and after each say what to undo; give only one');
}

/** The entries that an undo at position `head` names, in ascending order. Those that depend on them are left out. */
export async function listUndoTargets(input: Input<UndoInput>, timeline: Timeline, head: number) {
  checkOneTarget(input);
  const { chosen } = await select(input, timeline, head, checkUndoDepth);
  return chosen.map(({ seq }) => seq);
}

/** The entries that an undo takes out of the state, in ascending order. */
export async function entriesToUndo(
  input: Input<UndoInput>,
  timeline: Timeline,
  viewerFilter: ViewerFilter,
  checkDepth = checkUndoDepth,
): Promise<Reversed> {
  checkOneTarget(input);
  if (viewerFilter.viewer.role !== 'gm')
    return { entries: await findRetractable(input, timeline, viewerFilter), replayed: NOTHING_REPLAYED };

  const head = viewerFilter.head.seq;
  const { since, chosen } = await select(input, timeline, head, checkDepth);
  const oldest = chosen[0] ?? refuse('nothing-to-undo', 'There is no play there that is not already undone.');
  const undoes = chosen.map(({ seq }) => seq);
  const revision = new Revision(timeline.history, head, { undoes });
  const reached =
    revision.from < oldest.seq
      ? await entriesSince(timeline, head, revision.from - 1, checkDepth)
      : since.slice(since.indexOf(oldest));
  const replayed = await replay(revision, reached, timeline, viewerFilter);
  if (!input.cascade) checkNotBlocked(replayed.blockers, 'Send cascade: true to undo that too.');
  return { entries: [...undoes, ...replayed.blockers].sort((a, b) => a - b), replayed };
}

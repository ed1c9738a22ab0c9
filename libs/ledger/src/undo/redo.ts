import { type Input, type RedoInput, refuse } from '@ledger/rulebook';
import type { Reversal } from '../history/reversals.js';
import type { Timeline } from '../history/timeline.js';
import type { ViewerFilter } from '../secrecy/viewer-filter.js';
import { checkNotBlocked, likelyCause } from './blocked.js';
import { checkUndoDepth, entriesSince } from './depth.js';
import { replay, type Reversed } from './replay.js';
import { Revision } from './revision.js';

/** The undo that a redo would reverse. */
export function findUndo(
  { undo }: Input<RedoInput>,
  { history: { reversals } }: Timeline,
  head: number,
): Reversal {
  // A redo brings back all of an undo's entries, so they are all undone if its first is.
  const isInForce = (one: Reversal) => reversals.undoOf(one.entries[0] ?? 0, head) === one;
  return (
    reversals.all.findLast((one) => (undo === undefined || one.seq === undo) && isInForce(one)) ??
    refuse(
      'nothing-to-redo',
      undo === undefined ? 'No undo is left to reverse.' : `Entry ${undo} is not an undo that still stands.`,
    )
  );
}

/** The entries that a redo brings back, in ascending order. */
export async function entriesToRedo(
  input: Input<RedoInput>,
  timeline: Timeline,
  viewerFilter: ViewerFilter,
  checkDepth = checkUndoDepth,
): Promise<Reversed> {
  const head = viewerFilter.head.seq;
  const { entries } = findUndo(input, timeline, head);
  const revision = new Revision(timeline.history, head, { redoes: entries });
  const since = await entriesSince(timeline, head, revision.from - 1, checkDepth);
  const replayed = await replay(revision, since, timeline, viewerFilter);
  const redone = new Set(entries);
  const isPlayedOn = since.some(({ seq, undoable }) => undoable && revision.counts(seq) && !redone.has(seq));
  const cause = isPlayedOn ? '' : likelyCause(viewerFilter.head.state).trim();
  checkNotBlocked(replayed.blockers, cause || 'Undo the play since then first.');
  return { entries, replayed };
}

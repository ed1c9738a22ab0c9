import { type Input, type RedoInput, Refusal, refuse } from '@ledger/rulebook';
import type { Reversal } from '../history/reversals.js';
import type { Timeline } from '../history/timeline.js';
import { readEntries } from '../log/spans.js';
import type { ViewerFilter } from '../secrecy/viewer-filter.js';
import { findBlockers, nameBlockers } from './blockers.js';
import { checkUndoDepth, entriesSince } from './depth.js';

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
): Promise<number[]> {
  const head = viewerFilter.head.seq;
  const { reversals, forkedAt } = timeline.history;
  const reversal = findUndo(input, timeline, head);
  const restored = new Set(reversal.entries);
  const after = (reversal.entries[0] ?? 0) - 1;
  const since = await entriesSince(timeline, head, after, checkDepth);
  for await (const entry of readEntries(timeline.source, { after, upTo: forkedAt - 1 })) {
    if (restored.has(entry.seq) && !viewerFilter.seesAll(entry))
      refuse(
        'sealed-from-gm',
        `Entry ${entry.seq} is a player's secret from before the fork, and stays undone here.`,
      );
  }
  const blockers = await findBlockers(
    timeline,
    head,
    since,
    (seq) => restored.has(seq) || !reversals.isUndone(seq, head),
  );
  if (blockers.length > 0) {
    const detail = `${nameBlockers(blockers)} would no longer come out the same. Undo the play since then first.`;
    throw new Refusal('against-the-rules', 'blocked', detail, { blockers });
  }
  return [...restored];
}

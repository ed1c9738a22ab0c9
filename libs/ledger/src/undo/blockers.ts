import { listed } from '@ledger/rulebook';
import type { Timeline } from '../history/timeline.js';
import { readEntries } from '../log/spans.js';
import { decideAgain } from './decide-again.js';
import { type EntrySummary } from './depth.js';
import { isUndoable } from './undoable.js';

/**
 * Decides some entries again, with only those that `counts` accepts, and gives the ones that no longer come out as
 * recorded. Each of those is left out in turn, so the ones that depend on it are found too.
 */
export async function findBlockers(
  timeline: Timeline,
  head: number,
  entries: readonly EntrySummary[],
  counts: (seq: number) => boolean,
): Promise<number[]> {
  const { rulebook, source } = timeline;
  const [first, last] = [entries[0], entries.findLast(({ seq, undoable }) => undoable && counts(seq))];
  if (!first || !last) return [];
  const blockers: number[] = [];
  let { state } = await timeline.stateAt(first.firstSeq - 1, head);
  for await (const entry of readEntries(source, { after: first.firstSeq - 1, upTo: last.seq })) {
    if (!counts(entry.seq)) continue;
    const after = isUndoable(entry, rulebook)
      ? decideAgain(entry, state, rulebook).state
      : timeline.fold(state, entry);
    if (after) state = after;
    else blockers.push(entry.seq);
  }
  return blockers;
}

const MOST_BLOCKERS_NAMED = 10;

export function nameBlockers(blockers: readonly number[]): string {
  const more = blockers.length - MOST_BLOCKERS_NAMED;
  const named = [...blockers.slice(0, MOST_BLOCKERS_NAMED), ...(more > 0 ? [`${more} more`] : [])];
  return `${blockers.length === 1 ? 'Entry' : 'Entries'} ${listed(named)}`;
}

import { refuse } from '@ledger/rulebook';
import { type Entry, firstSeqOf } from '../format/entry.js';
import type { Timeline } from '../history/timeline.js';
import { entriesIn, pagesIn, type Span } from '../log/pages.js';
import { isUndoable } from './undoable.js';

/** How many entries back an undo or a redo can go. */
export const UNDO_DEPTH = 10_000;

/** What choosing an undo's entries needs to know of each. Ten thousand whole entries could fill the memory. */
export interface EntrySummary extends Pick<Entry, 'seq' | 'session'> {
  readonly firstSeq: number;
  readonly undoable: boolean;
}

async function* summarise(
  { source, rulebook, historyIndex }: Timeline,
  page: Span,
): AsyncGenerator<EntrySummary> {
  const { reversals } = historyIndex;
  // A GM who goes back and forth leaves whole pages of undos and redos, which the index knows without reading them.
  if (reversals.countUpTo(page.upTo) - reversals.countUpTo(page.after) === page.upTo - page.after) {
    for (let seq = page.upTo; seq > page.after; seq--)
      yield { seq, firstSeq: seq, session: null, undoable: false };
    return;
  }
  for await (const entry of entriesIn(source, page))
    yield {
      seq: entry.seq,
      firstSeq: firstSeqOf(entry),
      session: entry.session,
      undoable: isUndoable(entry, rulebook),
    };
}

/** Throws if a walk back through history has gone too far. It is given each entry, with the number met so far. */
export type DepthCheck = (entry: EntrySummary, count: number) => void;

export const checkUndoDepth: DepthCheck = (_entry, count) => {
  if (count > UNDO_DEPTH)
    refuse(
      'too-far-back',
      `Undo and redo reach back ${UNDO_DEPTH} entries. To go further, fork the campaign.`,
    );
};

/** The entries after a position, oldest first. With `stopAt`, only as far back as the newest one that passes it. */
export async function entriesSince(
  timeline: Timeline,
  head: number,
  after: number,
  checkDepth: DepthCheck,
  stopAt?: (entry: EntrySummary) => boolean,
): Promise<EntrySummary[]> {
  const entries: EntrySummary[] = [];
  for (const page of pagesIn({ after, upTo: head, newestFirst: true })) {
    for await (const entry of summarise(timeline, page)) {
      checkDepth(entry, entries.push(entry));
      if (stopAt?.(entry)) return entries.reverse();
    }
  }
  return entries.reverse();
}

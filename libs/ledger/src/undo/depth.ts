import { refuse } from '@ledger/rulebook';
import { type Entry, firstSeqOf, isPadding } from '../format/entry.js';
import { isSecret } from '../history/corrections.js';
import type { Timeline } from '../history/timeline.js';
import { readEntries, splitIntoBlocks, type Span } from '../log/spans.js';
import { isUndoable } from './undoable.js';

/** How many entries back an undo, a redo or a correction can go. */
export const UNDO_DEPTH = 10_000;

/** What choosing an undo's entries needs to know of each. Ten thousand whole entries could fill the memory. */
export interface EntrySummary extends Pick<Entry, 'seq' | 'session'> {
  readonly firstSeq: number;
  readonly undoable: boolean;
  readonly hasSecret: boolean;
}

async function* summarise(
  { source, rulebook, history }: Timeline,
  block: Span,
): AsyncGenerator<EntrySummary> {
  const { reversals } = history;
  // A GM who goes back and forth leaves whole blocks of undos and redos, which the index knows without reading them.
  const within = reversals.all.slice(reversals.countUpTo(block.after), reversals.countUpTo(block.upTo));
  if (within.filter(({ restatesFrom }) => restatesFrom === undefined).length === block.upTo - block.after) {
    for (let seq = block.upTo; seq > block.after; seq--)
      yield { seq, firstSeq: seq, session: null, undoable: false, hasSecret: false };
    return;
  }
  for await (const entry of readEntries(source, block))
    yield {
      seq: entry.seq,
      firstSeq: firstSeqOf(entry),
      session: entry.session,
      undoable: isUndoable(entry, rulebook),
      hasSecret: entry.events.some(isSecret) && !isPadding(entry),
    };
}

/** Throws if a walk back through history has gone too far. It is given each entry, with the number met so far. */
export type DepthCheck = (entry: EntrySummary, count: number) => void;

export const checkUndoDepth: DepthCheck = (_entry, count) => {
  if (count > UNDO_DEPTH)
    refuse(
      'too-far-back',
      `Undo, redo and corrections reach back ${UNDO_DEPTH} entries. To go further, fork the campaign.`,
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
  for (const block of splitIntoBlocks({ after, upTo: head, newestFirst: true })) {
    for await (const entry of summarise(timeline, block)) {
      checkDepth(entry, entries.push(entry));
      if (stopAt?.(entry)) return entries.reverse();
    }
  }
  return entries.reverse();
}

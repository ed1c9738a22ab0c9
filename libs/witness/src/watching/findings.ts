import type { Position } from '../checks/position.js';
import type { Unsound } from '../checks/unsound.js';
import { EntryRef, type ExportedEntry, isRecord } from '../format/shapes.js';
import type { Finding } from '../receipts/evidence.js';
import type { Note } from '../receipts/notes.js';

/** Thrown when the history has changed. The witness catches it, gathers evidence and raises the alarm. */
export class Discrepancy extends Error {
  constructor(
    readonly finding: Finding,
    /** The position that the server now contradicts: one that the witness knew, or a receipt that it was given. */
    readonly known?: EntryRef | Note,
    /** The entry that fails a check, and the position that it was checked from. */
    readonly suspect?: { readonly entry: ExportedEntry; readonly before: Position },
  ) {
    super(finding.detail);
  }
}

export function rollback(known: EntryRef, head: number): Discrepancy {
  const detail = `The history had reached entry ${known.seq}, and now it ends at entry ${head}. What came after that is gone.`;
  return new Discrepancy({ kind: 'rollback', entry: known.seq, detail }, known);
}

export function rewrite(known: EntryRef, suspect?: Discrepancy['suspect']): Discrepancy {
  const detail = `The history up to entry ${known.seq} is not the one that was seen before. That entry or an earlier one has been replaced.`;
  return new Discrepancy({ kind: 'rewrite', entry: known.seq, detail }, known, suspect);
}

/** The server has signed someone else's receipt, and shows this witness a history without that entry. */
export function otherHistory(theirs: Note, head: number): Discrepancy {
  const { seq } = theirs;
  const [kind, ours] =
    seq > head
      ? (['rollback', `the history that it shows here ends at entry ${head}`] as const)
      : (['rewrite', 'the history that it shows here has no such entry'] as const);
  const detail = `The server signed for entry ${seq} in the receipt that was compared, and ${ours}. It has shown two histories.`;
  return new Discrepancy({ kind, entry: seq, detail }, theirs);
}

export function otherKey(known: EntryRef, now: string, keepsHistory: boolean): Discrepancy {
  const history = keepsHistory ? 'still has' : 'does not vouch for';
  const detail = `The server signs with another key than before, ${now}. It ${history} the history that was seen up to entry ${known.seq}.`;
  return new Discrepancy({ kind: 'key', entry: known.seq, detail }, known);
}

const edited = (seq: number, how: string): Finding => ({
  kind: 'edit',
  entry: seq,
  detail: `Entry ${seq} has been edited. ${how}`,
});

export const wronglyErased = (seq: number, how: string): Discrepancy => new Discrepancy(edited(seq, how));

/** The server itself reports that its stored history is broken. */
export function damage(seq: number): Discrepancy {
  const detail = `The server can no longer read the history at entry ${seq}. Something stored there has been removed or edited.`;
  return new Discrepancy({ kind: 'edit', entry: seq, detail });
}

export function unsound({ check, message }: Unsound, before: Position, entry: ExportedEntry): Discrepancy {
  const suspect = { entry, before };
  if (before.seq > 0 && entry.previous !== before.hash) return rewrite(before, suspect);
  const { seq } = entry;
  const finding: Finding =
    check === 'dice'
      ? { kind: 'dice', entry: seq, detail: `The dice or cards of entry ${seq} do not check out. ${message}` }
      : edited(seq, message);
  return new Discrepancy(finding, entry, suspect);
}

/** For a value that is not shaped as an entry. If it still has a position, the server is asked to sign for that. */
export function malformed({ message }: Unsound, before: Position, shown: unknown): Discrepancy {
  const claimed = isRecord(shown) ? EntryRef.safeParse({ seq: shown.seq, hash: shown.hash }).data : undefined;
  return new Discrepancy(edited(claimed?.seq ?? before.seq + 1, message), claimed);
}

import { unknown } from '@ledger/rulebook';
import type { Entry, Outline } from '../format/entry.js';
import { entryAt, type EntrySource } from '../log/spans.js';

/** The entry that a command about history names. It refuses any other number, and one beyond the head. */
export async function namedEntry(source: EntrySource, seq: number, head: number): Promise<Entry> {
  return (seq <= head ? await entryAt(source, seq) : undefined) ?? unknown('entry', seq);
}

/** The same where an outline will do, which a verifier keeps of an entry of any age. */
export async function namedOutline(source: EntrySource, seq: number, head: number): Promise<Outline> {
  if (!source.outlineAt) return namedEntry(source, seq, head);
  return (seq <= head ? source.outlineAt(seq) : undefined) ?? unknown('entry', seq);
}

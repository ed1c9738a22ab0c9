import { DamagedEvent, type Entry, type Reader } from '@ledger/ledger';
import { isIntact, isRecord } from '@ledger/witness';
import type { DenialQuery } from './receipts.queries.js';

/** Whether an entry has all its parts and matches its hash. The seeds are checked apart, since no hash covers them. */
function isWhole(entry: Entry): boolean {
  try {
    return isRecord(entry.seeds) && isIntact(entry);
  } catch {
    return false;
  }
}

/** An entry's hash stands for all the history before it, so it is not intact if an earlier event is damaged. */
export async function hasIntactEntry(reader: Reader, { seq, hash, damaged }: DenialQuery): Promise<boolean> {
  try {
    const entry = await reader.entryWith(seq);
    if (entry?.seq !== seq || entry.hash !== hash || !isWhole(entry)) return false;
    if (damaged === undefined || damaged > seq) return true;
    const earlier = await reader.entryWith(damaged, seq);
    return earlier !== undefined && isWhole(earlier);
  } catch (error) {
    if (!(error instanceof DamagedEvent)) throw error;
    // The log reads ahead, so the damaged event may come after the entry in question.
    return error.seq > seq;
  }
}

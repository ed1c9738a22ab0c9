import { DamagedEvent, type Entry, type Reader } from '@ledger/ledger';
import { isIntact, isRecord } from '@ledger/witness';
import type { DenialQuery } from './receipts.queries.js';

/** No hash covers the seeds, and an entry that lacks another part cannot even be hashed. */
function isWhole(entry: Entry): boolean {
  try {
    return isRecord(entry.seeds) && isIntact(entry);
  } catch {
    return false;
  }
}

/** An entry's hash stands for all the history before it, so it is not intact if an earlier event is damaged. */
export async function hasIntactEntry(
  { projection: { log }, moment }: Reader,
  { seq, hash, damaged }: DenialQuery,
): Promise<boolean> {
  try {
    const entry = await log.holding(seq, moment.seq);
    if (entry?.seq !== seq || entry.hash !== hash || !isWhole(entry)) return false;
    if (damaged === undefined || damaged > seq) return true;
    const earlier = await log.holding(damaged, seq);
    return earlier !== undefined && isWhole(earlier);
  } catch (error) {
    if (!(error instanceof DamagedEvent)) throw error;
    // A read goes some way past the entry that it is for.
    return error.seq > seq;
  }
}

import { UNNAMED } from '../checks/erasure-check.js';
import { wellFormed } from '../checks/well-formed.js';
import { withoutDerivedFields } from '../format/entry.js';
import { entryRedactedBy } from '../format/erasure.js';
import { isRecord } from '../format/shapes.js';
import type { CheckedHistory } from './checked-history.js';
import { wronglyErased } from './findings.js';
import type { WatchedServer } from './server.js';

/**
 * Finds the redaction of each erased entry that the witness has met without one. The server says where to look, and the
 * entry there counts only once it is found to be in the checked history. `reachHead` checks up to the signed head.
 */
export async function findRedactions(
  server: WatchedServer,
  history: CheckedHistory,
  reachHead: () => Promise<void>,
): Promise<void> {
  const fetchEntry = async (seq: number) => (await server.entries(seq - 1, seq))[0];
  for (let erased; (erased = history.progress.unnamed?.[0]) !== undefined;) {
    if (await isRedacted(erased)) history.noteRedacted(erased);
    else if (!history.excuse(erased)) throw wronglyErased(erased, UNNAMED);
  }

  async function isRedacted(erased: number): Promise<boolean> {
    // It is read again, since the redaction may have come while it was first being read.
    const shown = await fetchEntry(erased);
    const seq = isRecord(shown) && Number.isSafeInteger(shown.redactedBy) ? Number(shown.redactedBy) : 0;
    if (seq > history.position.seq) await reachHead();
    if (seq <= erased || seq > history.position.seq) return false;
    const redaction = await fetchEntry(seq);
    await history.confirm(redaction, seq);
    return entryRedactedBy(wellFormed(withoutDerivedFields(redaction))) === erased;
  }
}

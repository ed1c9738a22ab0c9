import type { Entry } from '../format/entry.js';
import { Damage } from '../format/records.js';
import type { ExportedEntry } from '../format/shapes.js';
import { pacer } from '../pace.js';
import type { Reading } from '../reading/reading.js';
import type { Sight } from '../reading/sight.js';
import type { Verification } from './report.js';
import { Verifier } from './verifier.js';

function exportedBy(sight: Sight, entry: Entry): ExportedEntry {
  try {
    return sight.exported(entry);
  } catch (cause) {
    throw new Damage(entry.seq, 'lacks a part that every entry has', { cause });
  }
}

/** Verifies a campaign as the store holds it now, past every cache, and as far as the viewer can see. */
export async function verifyStored(reading: Reading, signal?: AbortSignal): Promise<Verification> {
  const { projection, sight, moment } = reading;
  const verifier = new Verifier(reading.rulebook);
  const pace = pacer();
  // A damaged campaign's head stops short of the damage, which is the very thing to report.
  const upTo = projection.damage && moment === sight.head ? Infinity : moment.seq;
  try {
    reading: for await (const entries of projection.log.storedAfter(0)) {
      for (const entry of entries) {
        signal?.throwIfAborted();
        if (entry.seq > upTo || !(await verifier.check(exportedBy(sight, entry)))) break reading;
        await pace();
      }
    }
    if (upTo === Infinity && !verifier.fault && projection.damage) throw projection.damage;
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    if (error.seq <= upTo) verifier.fault = { entry: error.seq, check: 'format', detail: error.message };
  }
  if (!verifier.fault && upTo === moment.seq && verifier.report.head.hash !== moment.hash) {
    const detail = 'The store no longer holds the entry that this server has seen there.';
    verifier.fault = { entry: moment.seq, check: 'chain', detail };
  }
  return verifier.report;
}

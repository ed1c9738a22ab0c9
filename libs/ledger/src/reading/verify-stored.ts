import type { Entry } from '../format/entry.js';
import { DamagedEvent } from '../format/errors.js';
import type { ExportedEntry } from '../format/shapes.js';
import { paced } from '../concurrency/event-loop.js';
import { entryAt } from '../log/spans.js';
import type { Aggregate } from '../aggregate/aggregate.js';
import type { Reader } from './reader.js';
import type { ViewerFilter } from '../secrecy/viewer-filter.js';
import type { Verification } from '../proof/report.js';
import { Verifier } from '../proof/verifier.js';

function exportEntry(viewerFilter: ViewerFilter, entry: Entry): ExportedEntry {
  try {
    return viewerFilter.exported(entry);
  } catch (cause) {
    throw new DamagedEvent(entry.seq, 'lacks a part that every entry has', { cause });
  }
}

/** The verifier holds only so many bytes, and comes back for an entry that an undo needs. */
async function readAgain({ log }: Aggregate, seq: number): Promise<Entry> {
  const entry = await entryAt(log, seq);
  if (!entry) throw new DamagedEvent(seq, 'is missing');
  return entry;
}

/** Verifies a campaign as the store holds it now, past every cache, and as far as the viewer can see. */
export async function verifyStored(reader: Reader): Promise<Verification> {
  const { aggregate, viewerFilter, position, hash, signal } = reader;
  const verifier = new Verifier(reader.rulebook, ({ seq }) =>
    Promise.resolve(() => readAgain(aggregate, seq)),
  );
  // A damaged campaign's head stops short of the damage, which is the very thing to report.
  const upTo = aggregate.damage && position === viewerFilter.head.seq ? Infinity : position;
  try {
    entries: for await (const entries of aggregate.log.storedAfter(0)) {
      for await (const entry of paced(entries, signal)) {
        if (entry.seq > upTo || !(await verifier.check(exportEntry(viewerFilter, entry), entry.size ?? 0)))
          break entries;
      }
    }
    if (upTo === Infinity && !verifier.fault && aggregate.damage) throw aggregate.damage;
  } catch (error) {
    if (!(error instanceof DamagedEvent)) throw error;
    if (error.seq <= upTo) verifier.fault = { entry: error.seq, check: 'format', detail: error.message };
  }
  if (!verifier.fault && upTo === position && verifier.report.head.hash !== hash) {
    const detail = 'The store no longer holds the entry that this server has seen there.';
    verifier.fault = { entry: position, check: 'chain', detail };
  }
  // An entry may have been redacted after this position, or even while it was being verified.
  if (verifier.report.erased) await aggregate.refresh();
  verifier.finish((entry) => reader.history.redactions.of(entry) !== undefined);
  return verifier.report;
}

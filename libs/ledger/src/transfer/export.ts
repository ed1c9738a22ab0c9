import { campaign, refuse } from '@ledger/rulebook';
import { FORMAT } from '../format/entry.js';
import { ERASED_FORMAT, isErased } from '../format/erasure.js';
import type { ExportHeader } from '../format/shapes.js';
import { readEntries } from '../log/spans.js';
import type { Reader } from '../reading/reader.js';

const CHUNK_LENGTH = 32 * 1024;

export function checkBegun({ position }: Reader): void {
  if (position === 0)
    refuse('before-the-beginning', 'The campaign had not begun at that position. Choose a later one.');
}

/** JSON Lines, in chunks: a header, and then each entry as the viewer may see it. */
export async function exportLedger(reader: Reader): Promise<AsyncGenerator<string>> {
  checkBegun(reader);
  return writeLines(reader, await formatOf(reader));
}

/** Refuses an export that would have an erased entry and not its redaction, since no verifier would accept that. */
async function formatOf(reader: Reader): Promise<number> {
  const { history, viewerFilter, position } = reader;
  const redactions = history.redactions.all.filter(({ entry }) => entry <= position);
  const whole = new Set<number>();
  for await (const entry of reader.entriesNumbered(redactions.map(({ entry }) => entry)))
    if (viewerFilter.seesAll(entry)) whole.add(entry.seq);
  const seen = redactions.filter(({ entry }) => whole.has(entry));
  const later = seen.findLast(({ seq }) => seq > position);
  if (later)
    refuse(
      'redacted-since',
      `Entry ${later.entry} is redacted by entry ${later.seq}. Export up to there or further.`,
    );
  return seen.length > 0 ? ERASED_FORMAT : FORMAT;
}

async function* writeLines(reader: Reader, format: number): AsyncGenerator<string> {
  const { aggregate, viewerFilter, position, hash, state, history } = reader;
  const header: ExportHeader = {
    ledger: 'campaign-ledger',
    format,
    campaign: campaign.of(state).id,
    head: { seq: position, hash },
  };
  let chunk = `${JSON.stringify(header)}\n`;
  for await (const entry of readEntries(aggregate.log, { after: 0, upTo: position })) {
    const exported = viewerFilter.exported(entry);
    if (isErased(exported) && (history.redactions.of(entry.seq)?.seq ?? Infinity) > position) {
      // It has been redacted during the download, which is cut short rather than left looking forged.
      await aggregate.refresh();
      await formatOf(reader);
    }
    chunk += `${JSON.stringify(exported)}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}

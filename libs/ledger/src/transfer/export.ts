import { campaign, refuse } from '@ledger/rulebook';
import { FORMAT } from '../format/entry.js';
import type { ExportHeader } from '../format/shapes.js';
import { readEntries } from '../log/spans.js';
import type { Reader } from '../reading/reader.js';

const CHUNK_LENGTH = 32 * 1024;

export function checkBegun({ position }: Reader): void {
  if (position === 0)
    refuse('before-the-beginning', 'The campaign had not begun at that position. Choose a later one.');
}

/** JSON Lines, in chunks: a header, and then each entry as the viewer may see it. */
export function exportLedger(reader: Reader): AsyncGenerator<string> {
  checkBegun(reader);
  return writeLines(reader);
}

async function* writeLines({
  aggregate,
  viewerFilter,
  position,
  hash,
  state,
}: Reader): AsyncGenerator<string> {
  const header: ExportHeader = {
    ledger: 'campaign-ledger',
    format: FORMAT,
    campaign: campaign.of(state).id,
    head: { seq: position, hash },
  };
  let chunk = `${JSON.stringify(header)}\n`;
  for await (const entry of readEntries(aggregate.log, { after: 0, upTo: position })) {
    chunk += `${JSON.stringify(viewerFilter.exported(entry))}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}

import { campaign, refuse } from '@ledger/rulebook';
import { FORMAT } from '../format/entry.js';
import type { ExportHeader } from '../format/shapes.js';
import { entriesIn } from '../history/pages.js';
import type { Reading } from '../reading/reading.js';

const CHUNK_LENGTH = 32 * 1024;

export function checkBegun({ moment }: Reading): void {
  if (moment.seq === 0)
    refuse('before-the-beginning', 'The campaign had not begun at that position. Choose a later one.');
}

/** JSON Lines, in chunks: a header, and then each entry as the viewer may see it. */
export function exportLedger(reading: Reading): AsyncGenerator<string> {
  checkBegun(reading);
  return chunksOf(reading);
}

async function* chunksOf({ projection, sight, moment }: Reading): AsyncGenerator<string> {
  const header: ExportHeader = {
    ledger: 'campaign-ledger',
    format: FORMAT,
    campaign: campaign.of(moment.world).id,
    head: { seq: moment.seq, hash: moment.hash },
  };
  let chunk = `${JSON.stringify(header)}\n`;
  for await (const entry of entriesIn(projection.log, { after: 0, upTo: moment.seq })) {
    chunk += `${JSON.stringify(sight.exported(entry))}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}

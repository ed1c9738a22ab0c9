import { type Entry, isImported, isPadding, noteOf, type Reader } from '@ledger/ledger';
import { blank, campaign, isEventOf, sessionEnded } from '@ledger/rulebook';
import type { Identity } from '../../receipts/identity.js';
import { plain, typed } from '../../sessions/markdown.js';
import { recapReceipt } from '../../sessions/recap-receipt.js';
import { recapOf } from '../../sessions/recap.js';

/**
 * An entry in Markdown: a line for each event that the reader sees, its note, and the recap of a session that it ends.
 * A chat cannot strike a line out, so an entry that was undone before its turn came has none.
 */
export async function linesOf(entry: Entry, reader: Reader, identity: Identity): Promise<string[]> {
  const { viewerFilter, historyIndex, moment } = reader;
  const { reversals } = historyIndex;
  if (reversals.isUndone(entry.seq, moment.seq)) return [];
  const events = entry.events.filter(
    (event) =>
      viewerFilter.seesEvent(event) &&
      !isEventOf(blank, event) &&
      !isPadding(entry) &&
      !isImported(event, reader.rulebook),
  );
  const lines = events.map((event) => plain(viewerFilter.text(event)));
  const note = viewerFilter.seesAll(entry) ? noteOf(entry.command) : undefined;
  if (note !== undefined) lines.push(`*${typed(note)}*`);
  for (const event of events) {
    if (!isEventOf(sessionEnded, event)) continue;
    // As of this entry or the last undo, so that a recap which was cut off goes on with the same lines if it can.
    const asOf = Math.max(entry.seq, reversals.all[reversals.countUpTo(moment.seq) - 1]?.seq ?? 0);
    const recap = await recapOf(await reader.at(asOf), event.data.number);
    lines.push(...recap.split('\n').filter((line) => line !== ''));
    const receipt = await recapReceipt(
      identity,
      campaign.of(reader.moment.state).id,
      reader,
      event.data.number,
    );
    // It counts as one line, so that it is never split between two messages.
    if (receipt !== '') lines.push(receipt.trim());
  }
  return lines;
}

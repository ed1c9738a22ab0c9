import { citedBy, type Entry, isImported, isPadding, noteOf, type Reader } from '@ledger/ledger';
import { plain, typed, writeRecap } from '@ledger/projections';
import { blank, campaign, entryStarred, isEventOf, sessionEnded, sessionSummarized } from '@ledger/rulebook';
import type { Identity } from '../../receipts/identity.js';
import { recapReceipt } from '../../sessions/recap-receipt.js';

/**
 * An entry in Markdown: a line for each event that the reader sees or that one of those cites, its note, and the recap of a session that it ends.
 * A chat cannot strike a line out, so an entry that was undone before its turn came has none.
 */
export async function formatEntry(entry: Entry, reader: Reader, identity: Identity): Promise<string[]> {
  const { viewerFilter, history, position } = reader;
  const { reversals } = history;
  if (!reader.counts(entry.seq)) return [];
  const events = entry.events.filter(
    (event) =>
      viewerFilter.seesEvent(event) &&
      !isEventOf(blank, event) &&
      !isPadding(entry) &&
      !isImported(event, reader.rulebook),
  );
  const note = viewerFilter.seesAll(entry) ? noteOf(entry) : undefined;
  // A chat shows no entries' numbers, so a bare star would tell it nothing. A recap opens with its session's summary.
  const endsSession = events.some((event) => isEventOf(sessionEnded, event));
  const told = events
    .filter((event) => !reader.rulebook.isEcho(event, events))
    .filter((event) => !(endsSession && isEventOf(sessionSummarized, event)))
    .filter((event) => note !== undefined || !isEventOf(entryStarred, event));
  const lines: string[] = [];
  for (const event of told) {
    const cited = (await citedBy(reader, event)).map((found) => found.event);
    lines.push(...[event, ...cited].map((one) => plain(viewerFilter.text(one))));
  }
  if (note !== undefined) lines.push(`*${typed(note)}*`);
  for (const event of events) {
    if (!isEventOf(sessionEnded, event)) continue;
    // As of this entry or the last undo, so that a recap which was cut off goes on with the same lines if it can.
    const asOf = Math.max(entry.seq, reversals.all[reversals.countUpTo(position) - 1]?.seq ?? 0);
    const recap = await writeRecap(await reader.at(asOf), event.data.number);
    lines.push(...recap.split('\n').filter((line) => line !== ''));
    const receipt = await recapReceipt(identity, campaign.of(reader.state).id, reader, event.data.number);
    // It counts as one line, so that it is never split between two messages.
    if (receipt !== '') lines.push(receipt.trim());
  }
  return lines;
}

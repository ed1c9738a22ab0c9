import type { Entry } from '@ledger/client';
import { Loaded } from '../components/index.js';
import { type ReadableEvent, standingEvents, useRead, useTable } from '../ledger/index.js';
import { formatNumber } from '../wording.js';

/** Bookkeeping events, which the feed shows last in their entry and in smaller type. */
export const isMinor = ({ type }: ReadableEvent): boolean =>
  ['trump.action-taken', 'ledger.disclosed', 'ledger.restated', 'encounter.initiative-set'].includes(type);

const repeatsItsRoll = ({ type }: ReadableEvent, before: ReadableEvent | undefined) =>
  type === 'encounter.initiative-set' && before?.type === 'dice.rolled';

/**
 * The events that get a line in the feed. Padding says nothing, and imported rolls
 * are summed up by the last event of their entry.
 */
export const displayedEvents = (entry: Entry, events = standingEvents(entry)): ReadableEvent[] =>
  events
    .filter(({ type, padding }) => !padding && type !== 'roll.imported')
    .filter((event, index, all) => !repeatsItsRoll(event, all[index - 1]))
    .sort((one, other) => Number(isMinor(one)) - Number(isMinor(other)));

export const sentencesOf = (events: readonly ReadableEvent[]): string =>
  events.map(({ text }) => text.replace(/\.$/, '')).join('. ');

/** An entry in one line, without its bookkeeping. */
export function summarize(entry: Entry): string {
  const events = displayedEvents(entry);
  const major = events.filter((event) => !isMinor(event));
  return sentencesOf(major.length > 0 ? major : events) || 'Something happens in secret';
}

/** Some entries, one line each. `total` is how many there are, if these are only some of them. */
export function EntryList({ entries, total }: { entries: readonly Entry[]; total: number }) {
  return (
    <ul class="rows">
      {entries.map((entry) => (
        <li key={entry.seq}>
          <small>#{entry.seq}</small> <span class="grow">{summarize(entry)}</span>
        </li>
      ))}
      {total > entries.length && <li class="quiet">and {formatNumber(total - entries.length)} more</li>}
    </ul>
  );
}

const MOST_PREVIEWED = 20;

/** The entries at some positions, or the first of many. Those that the feed lacks are fetched. */
export function EntryPreview({ positions }: { positions: readonly number[] }) {
  const { store, feed } = useTable();
  const listed = positions.slice(0, MOST_PREVIEWED);
  const find = async (position: number) =>
    feed.entries.find(({ seq }) => seq === position) ?? store.entryAt(position);
  const read = useRead(() => Promise.all(listed.map(find)), [listed.join()], { keep: false });
  return <Loaded read={read}>{(entries) => <EntryList entries={entries} total={positions.length} />}</Loaded>;
}

import type { Entry } from '@ledger/client';
import { Loaded } from '../components/index.js';
import {
  hasEvent,
  type ReadableEvent,
  standingEvents,
  useRead,
  useTable,
  visibleEvents,
} from '../ledger/index.js';
import { formatNumber } from '../wording.js';

/** Bookkeeping events, which the feed shows last in their entry and in smaller type. */
export const isMinor = ({ type }: ReadableEvent): boolean =>
  ['trump.action-taken', 'ledger.disclosed', 'ledger.restated', 'encounter.initiative-set'].includes(type);

const repeatsItsRoll = ({ type }: ReadableEvent, before: ReadableEvent | undefined) =>
  type === 'encounter.initiative-set' && before?.type === 'dice.rolled';

/** Entries with one of these carry disclosures and sealed parts whatever happens, so those tell the table nothing. */
const ALWAYS_SEALED_IN_PART =
  /^(handout\.|item\.(created|amended|imported)|trump\.(said|heard|overheard)|ledger\.(redacted|starred|erased))/;

/** Whether it is worth saying that some of an entry is sealed. */
export const hasSealedPart = (entry: Entry): boolean =>
  visibleEvents(entry).length < entry.events.length && !hasEvent(entry, ALWAYS_SEALED_IN_PART);

const saysNothingNew = (event: ReadableEvent, entry: Entry, before: ReadableEvent | undefined) =>
  ('echo' in event && event.echo === true) ||
  event.type === 'handout.remarked' ||
  (event.type === 'ledger.erased' && before?.type === event.type) ||
  (event.type === 'ledger.disclosed' && hasEvent(entry, ALWAYS_SEALED_IN_PART)) ||
  repeatsItsRoll(event, before);

const LONGEST_EXCERPT = 140;

/** A handout is read in the Journal, so the feed has only the start of its text. */
function shortened(event: ReadableEvent): ReadableEvent {
  if (event.type !== 'handout.written') return event;
  const letters = Array.from(event.text.replace(/\s+/g, ' '));
  const start = letters.slice(0, LONGEST_EXCERPT).join('');
  return { ...event, text: letters.length > LONGEST_EXCERPT ? `${start}…` : start };
}

/**
 * The events that get a line in the feed. Padding says nothing, and imported rolls
 * are summed up by the last event of their entry.
 */
export const displayedEvents = (entry: Entry, events = standingEvents(entry)): ReadableEvent[] =>
  events
    .filter(({ type, padding }) => !padding && type !== 'roll.imported')
    .filter((event, index, all) => !saysNothingNew(event, entry, all[index - 1]))
    .map(shortened)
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

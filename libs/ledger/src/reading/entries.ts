import { ADMIN, matchesType, unknown } from '@ledger/rulebook';
import { type Entry, isPadding } from '../format/entry.js';
import type { ListedEvent, ShownEntry } from '../format/shapes.js';
import type { Span } from '../log/spans.js';
import { type Found, pastCursor, visibleEvents } from './events.js';
import {
  between,
  type HistoryFilter,
  historySearch,
  includesImported,
  spanOfFilter,
} from './history-filter.js';
import { continuesImport, isImported } from './imported.js';
import { type List, type Paging, takePage } from './lists.js';
import type { Reader } from './reader.js';
import { searchEntries } from './search/search.js';
import { starredEntries } from './stars.js';
import { terms, typeTerm } from './search/terms.js';

export interface EntryFilter extends HistoryFilter {
  /** The names of commands, one of which it must be. */
  readonly commands?: readonly string[] | undefined;
  readonly undone?: boolean | undefined;
  readonly starred?: boolean | undefined;
  /** Show each as a live stream does. */
  readonly streamed?: boolean | undefined;
}

/**
 * A span's entries, but for most of those that continue an import, which may be thousands. It turns to the search only
 * on meeting one, so a campaign that has imported nothing never waits for that projection.
 */
async function* entriesAroundImports(reader: Reader, span: Span): AsyncGenerator<Entry, void> {
  for await (const entry of reader.entries(span)) {
    if (continuesImport(entry, reader.rulebook)) {
      // Entries that are all stubs belong in the list too.
      const rest = span.newestFirst ? { ...span, upTo: entry.seq - 1 } : { ...span, after: entry.seq };
      return yield* searchEntries(reader.as(ADMIN), [[terms.played]], rest);
    }
    yield entry;
  }
}

async function* findEntries(reader: Reader, filter: EntryFilter, span: Span): AsyncGenerator<Entry> {
  const { viewerFilter, history, position } = reader;
  const { commands, undone, starred } = filter;
  const search = historySearch(reader, filter, commands ? [commands.map(terms.command)] : []);
  const withImported = includesImported(filter);
  function candidates() {
    if (starred) return starredEntries(reader, span);
    if (search.conditions.length > 0) return searchEntries(reader, search.conditions, span);
    if (!undone) return withImported ? reader.entries(span) : entriesAroundImports(reader, span);
    const numbers = history.reversals
      .undoneAt(position)
      .filter((seq) => seq > span.after && seq <= span.upTo);
    return reader.entriesNumbered(numbers, span.newestFirst);
  }
  for await (const entry of candidates()) {
    if (!withImported && continuesImport(entry, reader.rulebook)) continue;
    if (undone === reader.counts(entry.seq)) continue;
    if (starred === false && viewerFilter.seesStar(entry, position)) continue;
    if (commands && !(viewerFilter.seesAll(entry) && commands.includes(entry.command.name))) continue;
    const isOpen = viewerFilter.opensIn(entry);
    const storedAndRestated = [entry.events, reader.eventsOf(entry)];
    if (storedAndRestated.some((events) => search.matches(entry, events.filter(isOpen)))) yield entry;
  }
}

/** The audit trail: undone and sealed entries are in it, and marked. */
export async function listEntries(
  reader: Reader,
  query: EntryFilter & Paging<number>,
): Promise<List<ShownEntry, number>> {
  const { after, newestFirst = false } = query;
  const span = { ...(await between(reader, spanOfFilter(reader, query), query)), newestFirst };
  if (after !== undefined && newestFirst) span.upTo = Math.min(span.upTo, after - 1);
  else if (after !== undefined) span.after = Math.max(span.after, after);
  return takePage(findEntries(reader, query, span), query.limit, {
    item: (entry) => reader.viewerFilter[query.streamed ? 'streamed' : 'shown'](entry, reader.position),
    cursor: ({ seq }) => seq,
  });
}

/** The entry that an event belongs to. */
export async function showEntry(reader: Reader, seq: number): Promise<ShownEntry> {
  return reader.viewerFilter.shown((await reader.entryWith(seq)) ?? unknown('entry', seq), reader.position);
}

export interface EventFilter extends HistoryFilter {
  /** Whole names of types, and patterns for custom events, such as `custom:clock.*`. */
  readonly types?: readonly string[] | undefined;
  readonly character?: string | undefined;
  /** An event's number: only those beyond it, in the order asked for. */
  readonly after?: number | undefined;
}

/** What to search for to satisfy a filter, where, and the test for an event that the viewer sees. An unknown session is refused at once. */
export function eventSearch(reader: Reader, filter: EventFilter) {
  const { types, character, after, newestFirst = false } = filter;
  const whole = spanOfFilter(reader, filter);
  const search = historySearch(reader, filter, [
    ...(types ? [[...new Set(types.map(typeTerm))]] : []),
    ...(character === undefined ? [] : [[terms.id(character)]]),
  ]);
  return {
    conditions: search.conditions,
    range: async () => pastCursor({ ...(await between(reader, whole, filter)), newestFirst }, after),
    matches: ({ event, entry }: Found) =>
      !isPadding(entry) &&
      (types === undefined || matchesType(types, event)) &&
      (includesImported(filter) || !isImported(event, reader.rulebook)) &&
      (character === undefined || reader.rulebook.charactersIn(event).includes(character)) &&
      search.matches(entry, [event]),
  };
}

/** The live events that the viewer sees. */
export async function* findEvents(reader: Reader, filter: EventFilter): AsyncGenerator<Found> {
  const { conditions, range, matches } = eventSearch(reader, filter);
  const { span, isPast } = await range();
  for await (const found of visibleEvents(reader, span, conditions))
    if (isPast(found.event.seq) && matches(found)) yield found;
}

export function listEvents(
  reader: Reader,
  query: EventFilter & Paging<number>,
): Promise<List<ListedEvent, number>> {
  return takePage(findEvents(reader, query), query.limit, {
    item: ({ entry, event }) => reader.viewerFilter.listed(entry, event),
    cursor: ({ event }) => event.seq,
  });
}

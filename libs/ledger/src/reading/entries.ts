import { type RecordedEvent, unknown } from '@ledger/rulebook';
import { type Entry, isPadding } from '../format/entry.js';
import type { ListedEvent, ShownEntry } from '../format/shapes.js';
import { spansAround } from '../history/event-index.js';
import { tags } from '../history/tags.js';
import { entriesIn, type Span } from '../log/pages.js';
import {
  between,
  type HistoryFilter,
  historySearch,
  includesImported,
  spanOfFilter,
} from './history-filter.js';
import { continuesImport, isImported, entriesAroundImports } from './imported.js';
import { type List, type Paging, takePage } from './lists.js';
import type { Found, Reader } from './reader.js';

export interface EntryFilter extends HistoryFilter {
  /** The names of commands, one of which it must be. */
  readonly commands?: readonly string[] | undefined;
  readonly undone?: boolean | undefined;
}

async function* findEntries(reader: Reader, filter: EntryFilter, span: Span): AsyncGenerator<Entry> {
  const { projection, viewerFilter, historyIndex, moment } = reader;
  const { commands, undone } = filter;
  const search = historySearch(reader, filter, commands ? [commands.map(tags.command)] : []);
  const isIndexed = search.tags.length + search.words.length > 0;
  const withImported = includesImported(filter);
  async function* candidates() {
    if (!withImported && !isIndexed && !undone) return yield* entriesAroundImports(reader, span);
    const parts =
      undone && !isIndexed
        ? spansAround(historyIndex.reversals.undoneAt(moment.seq), span)
        : projection.index.pagesWith({ ...search, sees: viewerFilter.seesEvent }, span);
    for await (const part of parts) yield* entriesIn(projection.log, part);
  }
  for await (const entry of candidates()) {
    if (!withImported && continuesImport(entry, reader.rulebook)) continue;
    if (undone !== undefined && undone !== historyIndex.reversals.isUndone(entry.seq, moment.seq)) continue;
    if (commands && !(viewerFilter.seesAll(entry) && commands.includes(entry.command.name))) continue;
    if (search.matches(entry, entry.events)) yield entry;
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
    item: (entry) => reader.viewerFilter.shown(entry, reader.moment.seq),
    cursor: ({ seq }) => seq,
  });
}

/** The entry that an event belongs to. */
export async function showEntry(
  { projection, viewerFilter, moment }: Reader,
  seq: number,
): Promise<ShownEntry> {
  return viewerFilter.shown(
    (await projection.log.holding(seq, moment.seq)) ?? unknown('entry', seq),
    moment.seq,
  );
}

export interface EventFilter extends HistoryFilter {
  readonly types?: readonly string[] | undefined;
  readonly character?: string | undefined;
  /** An event's number: only those beyond it, in the order asked for. */
  readonly after?: number | undefined;
}

function tagsFor({ types, character }: EventFilter): string[][] {
  if (character === undefined) return types ? [types.map(tags.type)] : [];
  return [types?.map((type) => tags.about(type, character)) ?? [tags.id(character)]];
}

/** The live events that the viewer sees. An unknown session is refused at once, and not when the first is asked for. */
export function findEvents(reader: Reader, filter: EventFilter): AsyncGenerator<Found> {
  const { types, character, after, newestFirst = false } = filter;
  const search = historySearch(reader, filter, tagsFor(filter));
  const matches = (event: RecordedEvent, entry: Entry) =>
    !isPadding(entry) &&
    (types?.includes(event.type) ?? true) &&
    (includesImported(filter) || !isImported(event, reader.rulebook)) &&
    (character === undefined || reader.rulebook.charactersIn(event).includes(character)) &&
    search.matches(entry, [event]);
  async function* within(span: Span) {
    yield* reader.visible({
      ...search,
      ...(await between(reader, span, filter)),
      newestFirst,
      beyond: after,
      matches,
    });
  }
  return within(spanOfFilter(reader, filter));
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

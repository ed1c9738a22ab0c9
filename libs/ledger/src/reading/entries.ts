import { type Fact, unknown } from '@ledger/rulebook';
import type { ListedEvent, ShownEntry } from '../format/shapes.js';
import { tags } from '../history/event-index.js';
import { entriesIn } from '../history/pages.js';
import { type List, type Paging, takePage } from './lists.js';
import type { Found, Reading } from './reading.js';
import { spanOfSession } from './sessions.js';

export interface Ordering {
  readonly newestFirst?: boolean | undefined;
  readonly session?: number | undefined;
}

function spanOf(reading: Reading, { session }: Ordering) {
  return session === undefined ? { after: 0, upTo: reading.moment.seq } : spanOfSession(reading, session);
}

/** The audit trail: undone and sealed entries are in it, and marked. */
export function listEntries(
  reading: Reading,
  query: Ordering & Paging<number>,
): Promise<List<ShownEntry, number>> {
  const { after, newestFirst = false } = query;
  const span = { ...spanOf(reading, query), newestFirst };
  if (after !== undefined && newestFirst) span.upTo = Math.min(span.upTo, after - 1);
  else if (after !== undefined) span.after = Math.max(span.after, after);
  return takePage(entriesIn(reading.projection.log, span), query.limit, {
    item: (entry) => reading.sight.shown(entry, reading.moment.seq),
    cursor: ({ seq }) => seq,
  });
}

/** The entry that an event belongs to. */
export async function showEntry({ projection, sight, moment }: Reading, seq: number): Promise<ShownEntry> {
  return sight.shown((await projection.log.holding(seq, moment.seq)) ?? unknown('entry', seq), moment.seq);
}

export interface EventFilter extends Ordering {
  readonly types?: readonly string[] | undefined;
  readonly character?: string | undefined;
  /** An event's number: only those beyond it, in the order asked for. */
  readonly after?: number | undefined;
}

function tagsFor({ types, character }: EventFilter): string[] | undefined {
  if (character === undefined) return types?.map(tags.type);
  return types?.map((type) => tags.about(type, character)) ?? [tags.character(character)];
}

/** The live events that the viewer sees. */
export function findEvents(reading: Reading, filter: EventFilter): AsyncGenerator<Found> {
  const { types, character, after, newestFirst = false } = filter;
  const matches = (fact: Fact) =>
    (types?.includes(fact.type) ?? true) &&
    (character === undefined || reading.rulebook.charactersIn(fact).includes(character));
  return reading.visible({
    ...spanOf(reading, filter),
    newestFirst,
    beyond: after,
    tags: tagsFor(filter),
    matches,
  });
}

export function listEvents(
  reading: Reading,
  query: EventFilter & Paging<number>,
): Promise<List<ListedEvent, number>> {
  return takePage(findEvents(reading, query), query.limit, {
    item: ({ entry, fact }) => reading.sight.listed(entry, fact),
    cursor: ({ fact }) => fact.seq,
  });
}

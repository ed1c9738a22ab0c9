import { ADMIN, badField, type Collection, isRecord, type Item, type Stage, unknown } from '@ledger/rulebook';
import { paced } from '../concurrency/event-loop.js';
import { firstSeqOf } from '../format/entry.js';
import { eventsNumbered, pastCursor } from './events.js';
import { type List, type Paging, takePage } from './lists.js';
import type { Reader } from './reader.js';
import { searchEntries } from './search/search.js';
import { terms } from './search/terms.js';

export interface Shown {
  readonly id: string;
  readonly cursor: string;
  readonly item: unknown;
}

/** A current item's cursor is its id. A finished one's is this mark and the event that ended it. */
const FINISHED = '~';

/** Adds to what is shown of a thing the text that only its events hold. */
async function withText(reader: Reader, collection: Collection, thing: Item, shown: unknown) {
  if (!collection.textIn || !isRecord(shown)) return shown;
  const places = collection.textIn(thing, reader.viewContext());
  const events = await eventsNumbered(reader, Object.values(places));
  const texts = Object.entries(places).flatMap(([field, seq]) => {
    const data = events.find(({ event }) => event.seq === seq)?.event.data;
    return isRecord(data) && field in data ? [[field, data[field]] as const] : [];
  });
  return { ...shown, ...Object.fromEntries(texts) };
}

/** The current items that the viewer may know of. Each is built only when it is asked for. */
async function* currentItems(
  reader: Reader,
  collection: Collection,
  query: ItemsQuery,
): AsyncGenerator<Shown, void> {
  const { after } = query;
  const context = reader.viewContext();
  const things = collection.current(context.state);
  const start = after === undefined ? 0 : things.findIndex(({ id }) => id === after) + 1;
  const last = things[start - 1];
  if (after !== undefined && (!last || collection.show(last, context) === undefined)) badCursor();
  for await (const thing of paced(things.slice(start), reader.signal)) {
    const item = collection.show(thing, context);
    if (item === undefined || collection.lists?.(item, query) === false) continue;
    yield { id: thing.id, cursor: thing.id, item: await withText(reader, collection, thing, item) };
  }
}

const hasIdOrAlias = (one: unknown, name: string): boolean =>
  isRecord(one) && (one.id === name || one.alias === name);

interface Finished {
  readonly id?: string;
  /** Only things that ended in a later entry. */
  readonly after?: number;
  /** Only things that ended before this event. */
  readonly before?: number;
}

/** Finished things have left the state, so each is made again from the event that ended it. Newest first. */
export async function* finishedItems(
  reader: Reader,
  collection: Collection,
  { id, after = 0, before }: Finished,
): AsyncGenerator<Shown> {
  const { endings = [] } = collection;
  if (endings.length === 0) return;
  const context = reader.viewContext();
  const { span, isPast } = pastCursor({ after, upTo: reader.position, newestFirst: true }, before);
  const conditions = [
    endings.map(({ type }) => terms.type(type)),
    ...(id === undefined ? [] : [[terms.id(id)]]),
  ];
  // A viewer may know of a thing whose ending is sealed, so the collection alone says what is shown.
  for await (const entry of searchEntries(reader.as(ADMIN), conditions, span)) {
    if (!reader.counts(entry.seq)) continue;
    const steps = reader.steps({ after: firstSeqOf(entry) - 1, upTo: entry.seq, newestFirst: true });
    for await (const { event, before: state } of steps) {
      const namesIt = id === undefined || (isRecord(event.data) && Object.values(event.data).includes(id));
      if (!isPast(event.seq) || !namesIt) continue;
      const thing = endings.find(({ type }) => type === event.type)?.finish(event, state);
      const item =
        thing && (id === undefined || hasIdOrAlias(thing, id)) ? collection.show(thing, context) : undefined;
      if (thing && item !== undefined && (id === undefined || thing.id === id || hasIdOrAlias(item, id)))
        yield { id: thing.id, cursor: `${FINISHED}${event.seq}`, item };
    }
  }
}

/** It may have the collection's own filters too. */
export interface ItemsQuery extends Paging<string> {
  readonly only?: Stage | undefined;
}

async function* itemsAfter(
  reader: Reader,
  collection: Collection,
  query: ItemsQuery,
): AsyncGenerator<Shown, void> {
  if (collection.lists) return yield* currentItems(reader, collection, query);
  const { after, only } = query;
  const before = after?.startsWith(FINISHED) ? Number(after.slice(FINISHED.length)) : undefined;
  if (before === undefined && only !== 'finished') yield* currentItems(reader, collection, query);
  else if (after !== undefined && !Number.isSafeInteger(before)) badCursor();
  if (only !== 'current') yield* finishedItems(reader, collection, { before });
}

function badCursor(): never {
  badField(
    'after',
    'is not a place in this list. Pass the "next" of the page before, and "at" to hold the list still',
  );
}

export function listItems(
  reader: Reader,
  collection: Collection,
  query: ItemsQuery,
): Promise<List<unknown, string>> {
  return takePage(itemsAfter(reader, collection, query), query.limit, {
    item: ({ item }) => item,
    cursor: ({ cursor }) => cursor,
  });
}

/** The current thing with this id, or else the last to have had it. An `alias` that the viewer is shown serves as an id. */
export async function showItem(reader: Reader, collection: Collection, id: string): Promise<unknown> {
  const context = reader.viewContext();
  const thing = collection.find
    ? collection.find(context.state, id)
    : collection.current(context.state).find((one) => one.id === id);
  const item = thing && collection.show(thing, context);
  if (thing && item !== undefined) return withText(reader, collection, thing, item);
  for (const one of collection.current(context.state)) {
    const shown = hasIdOrAlias(one, id) ? collection.show(one, context) : undefined;
    if (hasIdOrAlias(shown, id)) return withText(reader, collection, one, shown);
  }
  for await (const finished of finishedItems(reader, collection, { id })) return finished.item;
  return unknown(collection.noun, id);
}

import { badField, type Collection, type Data, Id, isRecord } from '@ledger/rulebook';
import { z } from 'zod';
import { paced } from '../concurrency/event-loop.js';
import { canonical } from '../format/chain.js';
import { finishedItems } from './collections.js';
import { type List, takePage } from './lists.js';
import type { Reader } from './reader.js';

export const Change = z
  .strictObject({
    view: z.string().describe('Its path under the campaign, such as characters or trump/cards'),
    id: Id.nullable().describe('The item, if the view is a list'),
    path: z.string().describe('The field, such as hitPoints.current; empty if the whole item came or went'),
    before: z.unknown().describe('null if it was not there'),
    after: z.unknown().describe('null if it is not there'),
  })
  .meta({ id: 'Change' });
export type Change = Data<typeof Change>;

function differences(
  before: unknown,
  after: unknown,
  path: readonly string[] = [],
): Omit<Change, 'view' | 'id'>[] {
  if (isRecord(before) && isRecord(after)) {
    const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
    const fields = [...new Set([...was.keys(), ...is.keys()])];
    return fields.flatMap((field) => differences(was.get(field), is.get(field), [...path, field]));
  }
  const same = canonical(before ?? null) === canonical(after ?? null);
  return same ? [] : [{ path: path.join('.'), before: before ?? null, after: after ?? null }];
}

/** A view's items by id, each built only when it is compared. A view that is no list is one item, with no id. */
type Items = Map<string | null, () => unknown>;

/** A collection's current items, and those that finished after a position. */
async function itemsSince(reader: Reader, collection: Collection, after: number): Promise<Items> {
  const context = reader.viewContext();
  const things = collection.current(context.state);
  const items: Items = new Map(things.map((thing) => [thing.id, () => collection.show(thing, context)]));
  for await (const { id, item } of finishedItems(reader, collection, { after })) {
    if (items.get(id)?.() !== undefined) continue;
    items.delete(id);
    items.set(id, () => item);
  }
  return items;
}

type Show = (reader: Reader) => unknown;

/** Every view that needs no query, by its path. */
function viewsToCompare(from: Reader, to: Reader, extra: Readonly<Record<string, Show>>) {
  const { rulebook, history } = to;
  const [earlier, later] = [Math.min(from.position, to.position), Math.max(from.position, to.position)];
  const since = history.reversals.unchangedUpTo(earlier, later);
  const single =
    (show: Show) =>
    (reader: Reader): Items =>
      new Map([[null, () => show(reader)]]);
  const views = new Map<string, (reader: Reader) => Items | Promise<Items>>();
  for (const [path, show] of Object.entries(extra)) views.set(path, single(show));
  for (const [path, view] of rulebook.views) {
    if (![from, to].some(({ state }) => rulebook.isEnabled(view, state))) continue;
    if (view.defines === 'collection') views.set(path, (reader) => itemsSince(reader, view, since));
    else if (!view.query)
      views.set(
        path,
        single((reader) => view.show(reader.viewContext(), {})),
      );
  }
  return views;
}

/** The ids that the viewer was shown before, and then those that are new to them. It goes on after `last`, if that is given. */
async function* pairs(before: Items, after: Items, last: string | null | undefined, signal?: AbortSignal) {
  const wasShown = (id: string | null) => before.get(id)?.() !== undefined;
  const all = [
    ...[...before.keys()].map((id) => ({ id, isNew: false })),
    ...[...after.keys()].map((id) => ({ id, isNew: true })),
  ];
  const lastIsNew = last !== undefined && !wasShown(last);
  if (lastIsNew && after.get(last)?.() === undefined) badCursor();
  const start = all.findIndex(({ id, isNew }) => id === last && isNew === lastIsNew) + 1;
  for await (const { id, isNew } of paced(all.slice(start), signal)) {
    const was = before.get(id)?.();
    if (isNew === (was === undefined)) yield { id, was, is: after.get(id)?.() };
  }
}

function badCursor(): never {
  badField(
    'after',
    'is not a place in this diff. Pass the "next" of the page before, with its "from" and "to"',
  );
}

/** One page of what changed in the views, for this viewer. `extra` adds views that the caller builds. */
export async function diffViews(
  from: Reader,
  to: Reader,
  extra: Readonly<Record<string, Show>> = {},
  cursor?: string,
): Promise<List<Change, string>> {
  const views = [...viewsToCompare(from, to, extra)];
  const [lastView, lastId = null] = cursor?.split(':') ?? [];
  const start = cursor === undefined ? 0 : views.findIndex(([path]) => path === lastView);
  if (start < 0) badCursor();
  async function* changed() {
    for (const [view, itemsOf] of views.slice(start)) {
      const last = view === lastView ? lastId : undefined;
      for await (const { id, was, is } of pairs(await itemsOf(from), await itemsOf(to), last, to.signal)) {
        const changes = differences(was, is).map((difference) => ({ view, id, ...difference }));
        if (changes.length > 0) yield { changes, cursor: id === null ? view : `${view}:${id}` };
      }
    }
  }
  const { items, next } = await takePage(changed(), Infinity, {
    item: ({ changes }) => changes,
    cursor: (item) => item.cursor,
  });
  return { items: items.flat(), next };
}

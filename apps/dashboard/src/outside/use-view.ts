import type { Input } from '../forms/index.js';
import { type Read, type Table, take, useRead, useTable } from '../ledger/index.js';

const LARGEST_PAGE = 1000;

/** Changes whenever a view may have. An outside rule set may follow any event, so every entry counts. */
export const versionOf = ({ at, revision, refreshedTo, connected }: Table): string =>
  [revision, connected, at === undefined ? refreshedTo : `at ${at}`].join();

/** Keeps a view of an outside rule set up to date. */
export function useView(path: string, query: Input): Read<unknown> {
  const table = useTable();
  const { api, at } = table;
  return useRead(
    (signal) => api.outside().get(path, { ...query, at }, { signal }),
    [path, JSON.stringify(query), versionOf(table)],
  );
}

/** The first items of a list. They are read from its start each time, so play can never leave a cursor behind. */
export async function readFirst(
  { api, at }: Table,
  path: string,
  query: Input,
  count: number,
  signal?: AbortSignal,
) {
  const limit = Math.min(count + 1, LARGEST_PAGE);
  const items = await take(count + 1, api.outside().items(path, { ...query, at, limit }, { signal }));
  return { items: items.slice(0, count), hasMore: items.length > count };
}

const reads = new WeakMap<Table['store'], { version: string; byPath: Map<string, Promise<Input[]>> }>();

/** Items that are read for their names. All who ask at one position share a request, and one that fails gives none. */
function readShared(table: Table, path: string, read: () => Promise<Input[]>): Promise<Input[]> {
  const version = versionOf(table);
  const last = reads.get(table.store);
  const byPath = last?.version === version ? last.byPath : new Map<string, Promise<Input[]>>();
  const items = byPath.get(path) ?? read().catch(() => []);
  reads.set(table.store, { version, byPath: byPath.set(path, items) });
  return items;
}

export const readCurrent = (table: Table, collection: string): Promise<Input[]> =>
  readShared(table, collection, async () => {
    const { items } = await readFirst(table, `/${collection}`, { only: 'current' }, LARGEST_PAGE - 1);
    return items;
  });

/** An item by its id, also if it has finished. */
export async function readItem(table: Table, collection: string, id: string): Promise<Input | undefined> {
  const path = `/${collection}/${id}`;
  const [item] = await readShared(table, path, async () => [
    await table.api.outside().get(path, { at: table.at }),
  ]);
  return item;
}

import { paced } from '../concurrency/event-loop.js';

export interface Paging<Cursor> {
  readonly after?: Cursor | undefined;
  readonly limit: number;
}

export interface List<T, Cursor> {
  readonly items: T[];
  readonly next: Cursor | null;
}

/** A page ends with the item that takes its JSON to this many bytes, even if that leaves it short of `limit`. */
export const MAX_PAGE_BYTES = 512 * 1024;

/**
 * Takes a page from what the viewer may see. It looks one item ahead, so `next` never hints at anything hidden. Items
 * that share a cursor, as restated events may, stay on one page.
 */
export async function takePage<Source, T, Cursor>(
  found: AsyncIterable<Source> | Iterable<Source>,
  limit: number,
  describe: { item(source: Source): T | Promise<T>; cursor(source: Source): Cursor },
): Promise<List<T, Cursor>> {
  const items: T[] = [];
  let next: Cursor | null = null;
  let size = 0;
  for await (const source of paced(found)) {
    const isFull = items.length >= limit || size >= MAX_PAGE_BYTES;
    if (isFull && describe.cursor(source) !== next) return { items, next };
    const item = await describe.item(source);
    items.push(item);
    size += Buffer.byteLength(JSON.stringify(item));
    next = describe.cursor(source);
  }
  return { items, next: null };
}

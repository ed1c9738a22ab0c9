export interface Paging<Cursor> {
  readonly after?: Cursor | undefined;
  readonly limit: number;
}

export interface List<T, Cursor> {
  readonly items: T[];
  readonly next: Cursor | null;
}

/** Takes a page from what the viewer may see. It looks one item ahead, so `next` never hints at anything hidden. */
export async function takePage<Source, T, Cursor>(
  found: AsyncIterable<Source> | Iterable<Source>,
  limit: number,
  describe: { item(source: Source): T | Promise<T>; cursor(source: Source): Cursor },
): Promise<List<T, Cursor>> {
  const items: T[] = [];
  let next: Cursor | null = null;
  for await (const source of found) {
    if (items.length === limit) return { items, next };
    items.push(await describe.item(source));
    next = describe.cursor(source);
  }
  return { items, next: null };
}

import { type List, takePage } from '@ledger/ledger';
import { badField, type Input } from '@ledger/rulebook';
import { DEFAULT_LIMIT, MAX_LIMIT, type SeqListQuery, type TextCursorQuery } from './queries.js';

/** Pages through items in the order of the entries that made them. A cursor still works after its item is deleted. */
export function pageBySeq<Source extends { readonly seq: number }, T>(
  all: readonly Source[],
  { after = 0, limit = DEFAULT_LIMIT }: SeqListQuery,
  item: (source: Source) => T | Promise<T>,
): Promise<List<T, number>> {
  const later = all.filter((source) => source.seq > after);
  return takePage(later, limit, { item, cursor: (source) => source.seq });
}

/** Pages through a list that is all in memory and only ever grows at its end. */
export function pageThrough<Source, T>(
  all: readonly Source[],
  { after, limit = MAX_LIMIT }: Input<TextCursorQuery>,
  describe: { item(source: Source): T | Promise<T>; cursor(source: Source): string },
): Promise<List<T, string>> {
  const start = all.findIndex((source) => describe.cursor(source) === after) + 1;
  if (after !== undefined && start === 0) badField('after', 'must be the "next" of the page before');
  return takePage(all.slice(start), limit, describe);
}

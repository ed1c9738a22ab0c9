import { IdMap, idMapSlice, type IdMapSlice } from '@ledger/rules';

/** A slice that is one collection. Snapshots of Trump's state keep each under the field `byId`. */
export const byId = <T, Index extends string = never>(
  name: string,
  indexes?: Parameters<typeof IdMap.empty<T, Index>>[0],
): IdMapSlice<T, Index> => idMapSlice(name, IdMap.empty(indexes), 'byId');

export const changeEach = <T extends { readonly id: string }, Index extends string>(
  all: IdMap<T, Index>,
  items: readonly T[],
  fields: (item: T) => Partial<NoInfer<T>>,
): IdMap<T, Index> => items.reduce((changed, { id }) => changed.change(id, fields), all);

import type { State } from '../definitions/event.js';
import { type Slice, slice } from '../definitions/slice.js';
import type { IdMap } from './id-map.js';

export interface IdMapSlice<T, IndexName extends string> extends Slice<IdMap<T, IndexName>> {
  readonly find: (state: State, id: string) => T | undefined;
}

/** A slice that is one {@link IdMap} and nothing else. The state keeps the map in `field`, where checkpoints look for it. */
export function idMapSlice<T, IndexName extends string = never>(
  name: string,
  initial: IdMap<T, IndexName>,
  field = 'items',
): IdMapSlice<T, IndexName> {
  type Items = IdMap<T, IndexName>;
  const holder = slice(name, { [field]: initial });
  const of = (state: State) => holder.of(state)[field] as Items;
  const inHolder =
    <Rest extends unknown[]>(evolve: (items: Items, ...rest: Rest) => Items) =>
    (own: Record<string, Items>, ...rest: Rest) => {
      const items = evolve(own[field] as Items, ...rest);
      return items === own[field] ? own : { [field]: items };
    };
  return {
    of,
    find: (state, id) => of(state).get(id),
    event: ({ evolve, ...definition }) => holder.event({ ...definition, evolve: inHolder(evolve) }),
    on: (type, evolve) => holder.on(type, inHolder(evolve)),
  };
}

export const sortedById = <T extends { readonly id: string }>(items: readonly T[]): T[] =>
  items.toSorted((a, b) => (a.id < b.id ? -1 : 1));

import { Map as PersistentMap, Set as PersistentSet } from 'immutable';

/** The keys that an item is found under in one index, such as the id of a card's holder. */
export type IndexKeys<T> = (item: T) => string | null | undefined | readonly string[];

/** An item with its place in the order. */
type Slot<T> = readonly [place: number, item: T];
type Index = PersistentMap<string, PersistentSet<string>>;

/** What turns one map into another, as plain JSON. */
export interface IdMapPatch<T = unknown> {
  readonly set: readonly (readonly [id: string, ...Slot<T>])[];
  readonly removed: readonly string[];
  readonly nextPlace: number;
}

/** From this size a map keeps every index, since building one for each past state would cost too much. */
const SMALL = 64;

const ARRAY_LENGTH_LIMIT = 2 ** 32 - 1;

/**
 * Items come in the order of a plain object's keys, which released rules and views depend on: ids that are array
 * indexes first, by value, and then the others as they were added.
 */
function placeOfNumber(id: string): number | undefined {
  return /^(?:0|[1-9]\d*)$/.test(id) && Number(id) < ARRAY_LENGTH_LIMIT
    ? Number(id) - ARRAY_LENGTH_LIMIT
    : undefined;
}

const byPlace = (a: Slot<unknown>, b: Slot<unknown>) => a[0] - b[0];

/**
 * An immutable collection for a slice's state, of items that are plain JSON. A change shares all the other items with
 * the map before it, and a checkpoint stores only what differs, so neither costs more as the collection grows.
 */
export class IdMap<T, IndexName extends string = never> implements Iterable<readonly [string, T]> {
  readonly #slots: PersistentMap<string, Slot<T>>;
  readonly #nextPlace: number;
  readonly #indexKeys: ReadonlyMap<string, IndexKeys<never>>;
  /** The indexes built so far. A small map builds each on first use. */
  #indexes: PersistentMap<string, Index>;

  private constructor(
    slots: PersistentMap<string, Slot<T>>,
    nextPlace: number,
    indexKeys: ReadonlyMap<string, IndexKeys<never>>,
    indexes: PersistentMap<string, Index>,
  ) {
    this.#slots = slots;
    this.#nextPlace = nextPlace;
    this.#indexKeys = indexKeys;
    this.#indexes = indexes;
  }

  /** Each index lets {@link where} find some items without going through them all. */
  static empty<T, IndexName extends string = never>(
    indexes?: Readonly<Record<IndexName, IndexKeys<T>>>,
  ): IdMap<T, IndexName> {
    return new IdMap(
      PersistentMap(),
      0,
      new Map(Object.entries<IndexKeys<T>>(indexes ?? {})),
      PersistentMap(),
    );
  }

  get size(): number {
    return this.#slots.size;
  }

  get(id: string): T | undefined {
    return this.#slots.get(id)?.[1];
  }

  has(id: string): boolean {
    return this.#slots.has(id);
  }

  /** Every item, in order. Its cost grows with the collection, so a command or a sheet uses `get` or `where`. */
  values(): T[] {
    return [...this.#slots.values()].sort(byPlace).map(([, item]) => item);
  }

  /** The items that an index has under a key, in order. */
  where(index: IndexName, key: string): T[] {
    const slots = [...(this.#index(index).get(key) ?? [])].map((id) => this.#slots.get(id) as Slot<T>);
    return slots.sort(byPlace).map(([, item]) => item);
  }

  countWhere(index: IndexName, key: string): number {
    return this.#index(index).get(key)?.size ?? 0;
  }

  hasAnyIn(index: IndexName): boolean {
    return this.#index(index).size > 0;
  }

  /** The keys that an index has any item under, in no order. */
  keysIn(index: IndexName): string[] {
    return [...this.#index(index).keys()];
  }

  *[Symbol.iterator](): Iterator<readonly [string, T]> {
    for (const [id, [, item]] of [...this.#slots].sort(([, a], [, b]) => byPlace(a, b))) yield [id, item];
  }

  toJSON(): (readonly [string, T])[] {
    return [...this];
  }

  set(id: string, item: T): IdMap<T, IndexName> {
    const place = this.#slots.get(id)?.[0] ?? placeOfNumber(id);
    return this.#with(id, [place ?? this.#nextPlace, item], this.#nextPlace + (place === undefined ? 1 : 0));
  }

  /** Changes some fields of one item. An item that is gone stays gone. */
  change(id: string, fields: (item: T) => Partial<T>): IdMap<T, IndexName> {
    const slot = this.#slots.get(id);
    return slot ? this.#with(id, [slot[0], { ...slot[1], ...fields(slot[1]) }], this.#nextPlace) : this;
  }

  remove(id: string): IdMap<T, IndexName> {
    return this.has(id) ? this.#with(id, undefined, this.#nextPlace) : this;
  }

  patchFrom(base: IdMap<T, IndexName>): IdMapPatch<T> {
    const set: [string, number, T][] = [];
    let added = 0;
    this.#slots.forEach((slot, id) => {
      const before = base.#slots.get(id);
      if (before !== slot) set.push([id, ...slot]);
      if (!before) added++;
    });
    const removed =
      base.size + added === this.size ? [] : [...base.#slots.keys()].filter((id) => !this.has(id));
    return { set, removed, nextPlace: this.#nextPlace };
  }

  patched({ set, removed, nextPlace }: IdMapPatch<T>): IdMap<T, IndexName> {
    let map = new IdMap<T, IndexName>(this.#slots, nextPlace, this.#indexKeys, this.#indexes);
    for (const id of removed) map = map.remove(id);
    for (const [id, place, item] of set) map = map.#with(id, [place, item], nextPlace);
    return map;
  }

  #index(name: string): Index {
    const built = this.#indexes.get(name);
    if (built) return built;
    const keysOf = this.#indexKeys.get(name) ?? (() => undefined);
    const index = this.#slots.reduce<Index>(
      (sofar, slot, id) => reindexed(sofar, id, [], keysOfSlot(slot, keysOf)),
      PersistentMap(),
    );
    this.#indexes = this.#indexes.set(name, index);
    return index;
  }

  #with(id: string, slot: Slot<T> | undefined, nextPlace: number): IdMap<T, IndexName> {
    if (this.size >= SMALL) for (const name of this.#indexKeys.keys()) this.#index(name);
    let indexes = this.#indexes;
    const former = indexes.size > 0 ? this.#slots.get(id) : undefined;
    for (const [name, keysOf] of this.#indexKeys) {
      const index = indexes.get(name);
      if (!index) continue;
      const before = keysOfSlot(former, keysOf);
      const after = keysOfSlot(slot, keysOf);
      if (before.length === after.length && before.every((key, index) => key === after[index])) continue;
      indexes = indexes.set(name, reindexed(index, id, before, after));
    }
    const slots = slot ? this.#slots.set(id, slot) : this.#slots.remove(id);
    return new IdMap(slots, nextPlace, this.#indexKeys, indexes);
  }
}

function keysOfSlot(slot: Slot<unknown> | undefined, keysOf: IndexKeys<never>): readonly string[] {
  const keys = slot && keysOf(slot[1] as never);
  return typeof keys === 'string' ? [keys] : (keys ?? []);
}

function reindexed(index: Index, id: string, before: readonly string[], after: readonly string[]): Index {
  let changed = index;
  for (const key of before) {
    const left = changed.get(key)?.remove(id);
    changed = left?.size ? changed.set(key, left) : changed.remove(key);
  }
  for (const key of after) changed = changed.set(key, (changed.get(key) ?? PersistentSet<string>()).add(id));
  return changed;
}

export { isRecord } from '@ledger/witness';

/** Things by id. Read it with {@link lookup}, so that a key such as `constructor` finds nothing inherited. */
export type Keyed<T> = Readonly<Record<string, T>>;

export function lookup<T>(things: Keyed<T>, key: string): T | undefined {
  return Object.hasOwn(things, key) ? things[key] : undefined;
}

export function put<T>(things: Keyed<T>, key: string, thing: T): Keyed<T> {
  return { ...things, [key]: thing };
}

/** Changes some fields of one thing. A thing that is gone stays gone. */
export function change<T>(things: Keyed<T>, key: string, fields: (thing: T) => Partial<T>): Keyed<T> {
  const thing = lookup(things, key);
  return thing === undefined ? things : put(things, key, { ...thing, ...fields(thing) });
}

export function without<T>(things: Keyed<T>, key: string): Keyed<T> {
  const { [key]: dropped, ...rest } = things;
  return rest;
}

/** Changes every thing in one pass. A loop over {@link change} would copy them all each time. */
export function changeAll<T>(things: Keyed<T>, fields: (thing: T, key: string) => Partial<T>): Keyed<T> {
  return Object.fromEntries(
    Object.entries(things).map(([key, thing]) => [key, { ...thing, ...fields(thing, key) }]),
  );
}

/** Things in the order of their ids, which depends neither on when they came nor on how the state was stored. */
export function inOrder<T>(things: Keyed<T>): T[] {
  return Object.entries(things)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, thing]) => thing);
}

/** The fields that have a value, for spreading over the ones they replace. */
export function given<T extends object>(fields: T): { [K in keyof T]?: Exclude<T[K], undefined> } {
  const present = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(present) as { [K in keyof T]?: Exclude<T[K], undefined> };
}

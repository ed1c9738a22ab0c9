import type { State } from '../definitions/event.js';
import { isRecord, type Keyed } from '../keyed.js';
import { IdMap, type IdMapPatch } from './id-map.js';

interface SlicePatch {
  /** All of the slice but its {@link IdMap}s. */
  readonly plain: unknown;
  /** A patch for each of the slice's maps that differs. */
  readonly maps: Keyed<IdMapPatch>;
}

/** What turns one state into another, as plain JSON: a patch for each slice that differs, or `null` if it is gone. */
export type StatePatch = Keyed<SlicePatch | null>;

function findMaps(slice: unknown): [string, IdMap<unknown>][] {
  return isRecord(slice)
    ? Object.entries(slice).filter((field): field is [string, IdMap<unknown>] => field[1] instanceof IdMap)
    : [];
}

function slicePatch(from: unknown, to: unknown): SlicePatch {
  const before = findMaps(from);
  if (before.length === 0 || !isRecord(to)) return { plain: to, maps: {} };
  const changed = before.filter(([field, map]) => to[field] !== map);
  return {
    plain: Object.fromEntries(Object.entries(to).filter(([, value]) => !(value instanceof IdMap))),
    maps: Object.fromEntries(
      changed.map(([field, map]) => [field, (to[field] as IdMap<unknown>).patchFrom(map)]),
    ),
  };
}

function patchedSlice(from: unknown, { plain, maps }: SlicePatch): unknown {
  const patched = findMaps(from).map(
    ([field, map]) => [field, maps[field] ? map.patched(maps[field]) : map] as const,
  );
  return patched.length === 0 ? plain : { ...(plain as object), ...Object.fromEntries(patched) };
}

const ITEMS_A_STEP = 64;

/** Splits a patch into small ones that, applied in order, do the same. */
export function stepsOf(patch: StatePatch): StatePatch[] {
  const first: Record<string, SlicePatch | null> = { ...patch };
  const later: StatePatch[] = [];
  for (const [name, whole] of Object.entries(patch)) {
    for (const [field, map] of Object.entries(whole?.maps ?? {})) {
      if (!whole || map.set.length <= ITEMS_A_STEP) continue;
      const step = (from: number, removed: readonly string[] = []) => ({
        [field]: { ...map, set: map.set.slice(from, from + ITEMS_A_STEP), removed },
      });
      first[name] = { ...whole, maps: { ...first[name]?.maps, ...step(0, map.removed) } };
      for (let from = ITEMS_A_STEP; from < map.set.length; from += ITEMS_A_STEP)
        later.push({ [name]: { ...whole, maps: step(from) } });
    }
  }
  return [first, ...later];
}

/** Writes states as JSON and reads them back. A whole state is a patch on the empty one, `{}`. */
export class StatePatches {
  /** `initial` holds each slice's state before its first event, which says where its maps are and how they are indexed. */
  constructor(private readonly initial: State) {}

  between(from: State, to: State): StatePatch {
    const patch: Record<string, SlicePatch | null> = {};
    for (const name of Object.keys({ ...from, ...to })) {
      if (to[name] !== from[name])
        patch[name] = name in to ? slicePatch(from[name] ?? this.initial[name], to[name]) : null;
    }
    return patch;
  }

  apply(from: State, patch: StatePatch): State {
    const state: Record<string, unknown> = {};
    for (const name of Object.keys({ ...from, ...patch })) {
      const change = patch[name];
      if (change !== null)
        state[name] = change ? patchedSlice(from[name] ?? this.initial[name], change) : from[name];
    }
    return state;
  }
}

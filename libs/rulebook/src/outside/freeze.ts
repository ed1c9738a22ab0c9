import type { Keyed } from '../keyed.js';
import { IdMap } from '../state/id-map.js';

/** Where a checkpoint looks for an {@link IdMap}: in a field of a slice of the state. */
const ID_MAP_DEPTH = 2;

/** `Object.isFrozen` cannot tell, since a game may have frozen only the top of something. */
const frozenThroughout = new WeakSet<object>();

function partsOf(value: object, depth: number): Iterable<unknown> {
  if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)
    return Object.values<unknown>(value as Keyed<unknown>);
  if (value instanceof IdMap && depth === ID_MAP_DEPTH) return (value as IdMap<unknown>).values();
  throw new Error(
    `The state must be plain JSON, with an IdMap only in a slice's own field. It holds ${Object.prototype.toString.call(value)}.`,
  );
}

/**
 * Freezes a state or other JSON, which checkpoints and entries share, so that a rule cannot change it in place. It
 * throws at what JSON would not bring back. A part that it has frozen already costs nothing.
 */
export function freeze<T>(value: T, depth = 0): T {
  if (typeof value === 'object') {
    if (value === null || frozenThroughout.has(value)) return value;
    for (const part of partsOf(value, depth)) freeze(part, depth + 1);
    frozenThroughout.add(value);
    return Object.freeze(value);
  }
  if (typeof value === 'number' ? Number.isFinite(value) : /^(string|boolean|undefined)$/.test(typeof value))
    return value;
  throw new Error(`The state must be plain JSON. It holds ${String(value)}.`);
}

import { isRecord } from '../keyed.js';
import type { FieldType } from './field.js';

export interface JsonLimits {
  /** Its size in UTF-8, written without white space. */
  readonly bytes: number;
  /** How many lists and objects may lie one within another. */
  readonly depth: number;
}

const HALF_A_PAIR = /\p{Cs}/u;

/** Parsers that guard against prototype pollution refuse these, and such a receiver would stop its webhook for good. */
function keyError(key: string, value: unknown): string | undefined {
  if (key === '__proto__') return 'must not have the key "__proto__"';
  return key === 'constructor' && isRecord(value) && Object.hasOwn(value, 'prototype')
    ? 'must not have the key "prototype" under "constructor"'
    : undefined;
}

function scalarError(value: unknown): string | undefined {
  // Canonical JSON cannot hold it, so another verifier could not work out the event's digest.
  if (typeof value === 'string') return HALF_A_PAIR.test(value) ? 'must not hold broken Unicode' : undefined;
  // Parsing may have rounded it already, as it would a Discord id.
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER
    ? `must not hold a number beyond ±${Number.MAX_SAFE_INTEGER}, which would lose digits; send it as text`
    : undefined;
}

function validateJson(whole: unknown, limits: JsonLimits): string | undefined {
  const tooLarge = `must be at most ${limits.bytes} bytes of JSON`;
  // Every value takes a byte at least, so the walk can stop long before the end of a large body.
  let valuesLeft = limits.bytes;
  function walk(value: unknown, depth: number): string | undefined {
    if (--valuesLeft < 0) return tooLarge;
    if (typeof value !== 'object' || value === null) return scalarError(value);
    if (depth === limits.depth) return `must be at most ${limits.depth} lists or objects deep`;
    for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      const name = String(key);
      const error = keyError(name, inner) ?? scalarError(name) ?? walk(inner, depth + 1);
      if (error !== undefined) return error;
    }
    return undefined;
  }
  const bytes = () => new TextEncoder().encode(JSON.stringify(whole)).length;
  return walk(whole, 0) ?? (bytes() > limits.bytes ? tooLarge : undefined);
}

/** Any JSON, which is never tidied. What could not be stored, hashed and read back as it was sent is refused. */
export const anyJson = (limits: JsonLimits): FieldType => ({
  schema: () => ({
    anyOf: [
      { type: 'object', additionalProperties: true },
      { type: 'array', items: {} },
      ...['string', 'number', 'boolean', 'null'].map((type) => ({ type })),
    ],
    'x-json': limits,
  }),
  validate: (value) => validateJson(value, limits),
});

import * as cv from 'class-validator';
import { isRecord } from '../keyed.js';
import { allOf, type Constraint, stock } from './constraints.js';
import { type InputClass, type FieldType, schemaOf } from './field.js';
import { cleanFields } from './read-input.js';

const clean = (fieldType: FieldType, value: unknown) => (fieldType.clean ? fieldType.clean(value) : value);

/** An object with an input class of its own. */
export function nested(type: InputClass): FieldType {
  return {
    schema: () => schemaOf(type),
    clean: (value) => (isRecord(value) ? cleanFields(type, value) : value),
    validate: stock(cv.IsObject, cv.isObject, 'must be an object'),
    nested: (value) => (isRecord(value) ? [{ path: '', type, value }] : []),
  };
}

/** Some command's input, which that command validates. */
export const anyObject: FieldType = {
  schema: () => ({ type: 'object', additionalProperties: true }),
  validate: (value) => (isRecord(value) ? undefined : 'must be an object'),
};

/** Lets `null` through as a value, to clear something. */
export function orNull(fieldType: FieldType): FieldType {
  return {
    ...fieldType,
    schema: () => ({ anyOf: [fieldType.schema(), { type: 'null' }] }),
    validate: (value) => (value === null ? undefined : fieldType.validate(value)),
    validateUnderRules: (value, context) =>
      value === null ? undefined : fieldType.validateUnderRules?.(value, context),
  };
}

interface ListLimits {
  readonly min?: number;
  readonly max: number;
  readonly unique?: boolean;
}

function firstItemError(list: unknown, check: Constraint): string | undefined {
  for (const [index, item] of (list as readonly unknown[]).entries()) {
    const message = check(item);
    if (message !== undefined) return `item ${index + 1} ${message}`;
  }
  return undefined;
}

const noRepeats = stock(cv.ArrayUnique, cv.arrayUnique, (list) => {
  const repeated = (list as readonly unknown[]).find((item, index, all) => all.indexOf(item) < index);
  return `lists ${JSON.stringify(repeated)} twice`;
});

export function listOf(item: FieldType, { min = 0, max, unique = false }: ListLimits): FieldType {
  // The items of a list that is too long are never looked at.
  const fits = (value: unknown): value is readonly unknown[] => Array.isArray(value) && value.length <= max;
  const badSize = `must list from ${min} to ${max} items`;
  return {
    schema: () => ({
      type: 'array',
      items: item.schema(),
      minItems: min,
      maxItems: max,
      ...(unique && { uniqueItems: true }),
    }),
    clean: (value) => (fits(value) ? value.map((one) => clean(item, one)) : value),
    fromText: (typed) => typed.split(',').map((one) => (item.fromText ? item.fromText(one) : one)),
    validate: allOf(
      stock(cv.IsArray, cv.isArray, 'must be a list'),
      stock(cv.ArrayMinSize, cv.arrayMinSize, badSize, min),
      stock(cv.ArrayMaxSize, cv.arrayMaxSize, badSize, max),
      // The option `each` would not say which item is wrong.
      (list) => firstItemError(list, item.validate),
      ...(unique ? [noRepeats] : []),
    ),
    validateUnderRules: (list, context) =>
      firstItemError(list, (one) => item.validateUnderRules?.(one, context)),
    ...(item.nested && {
      nested: (value) =>
        (fits(value) ? value : []).flatMap((one, index) =>
          (item.nested?.(one) ?? []).map((inner) => ({ ...inner, path: `[${index}]${inner.path}` })),
        ),
    }),
  };
}

/** An object whose keys the sender chooses, with plain values or lists of them. No stock decorator checks such keys. */
export function mapOf(key: FieldType, value: FieldType, { max }: { readonly max: number }): FieldType {
  return {
    schema: () => ({
      type: 'object',
      propertyNames: key.schema(),
      additionalProperties: value.schema(),
      maxProperties: max,
    }),
    clean(map) {
      if (!isRecord(map) || Object.keys(map).length > max) return map;
      const pairs = Object.entries(map).map(([k, v]) => [String(clean(key, k)), clean(value, v)] as const);
      // Keys that would merge are left as typed, for `validate` to report.
      return new Set(pairs.map(([k]) => k)).size === pairs.length ? Object.fromEntries(pairs) : map;
    },
    validate(map) {
      if (!isRecord(map)) return 'must be an object';
      if (Object.keys(map).length > max) return `must have at most ${max} keys`;
      const seen = new Set<unknown>();
      for (const [typed, one] of Object.entries(map)) {
        const name = clean(key, typed);
        const keyError = typed === '__proto__' ? 'must not be "__proto__"' : key.validate(name);
        if (keyError !== undefined) return `has a key that ${keyError}`;
        if (seen.has(name)) return `names "${String(name)}" twice`;
        seen.add(name);
        const valueError = value.validate(one);
        if (valueError !== undefined) return `"${typed}" ${valueError}`;
      }
      return undefined;
    },
  };
}

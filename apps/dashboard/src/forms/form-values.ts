import { parseWholeNumber } from '../whole-number.js';
import { isolate } from '../wording.js';
import {
  asInput,
  asList,
  asText,
  firstVariant,
  type Input,
  isInput,
  isNullable,
  type Schema,
  singleValue,
  valuesOf,
} from './schema.js';
import { labelFor } from './titles.js';

// Converts between a command’s input and the values that its form holds. In a form, numbers may be text, fields may
// be blank, and a map is a list of pairs.

export type Pair = readonly [string, unknown];

type Convert = (schema: Schema, value: unknown) => unknown;

const eachField = (schema: Schema, value: Input, change: Convert): Input =>
  Object.fromEntries(
    Object.entries(schema.properties ?? {})
      .map(([name, field]): Pair => [name, change(field, value[name])])
      .filter(([, changed]) => changed !== undefined),
  );

export function toFormValues(given: Schema, value: unknown): unknown {
  const schema = firstVariant(given);
  if (schema['x-json']) return JSON.stringify(value);
  if (Array.isArray(value)) return value.map((item) => toFormValues(schema.items ?? {}, item));
  // Where a row may be a name alone, that is its one required field.
  const [required] = schema.required ?? [];
  if (required && typeof value === 'string') return { [required]: value };
  if (!isInput(value)) return value ?? undefined;
  if (!valuesOf(schema)) return eachField(schema, value, toFormValues);
  return Object.entries(value).map(([key, one]) => [key, Array.isArray(one) ? one.join(', ') : one]);
}

export class FormError extends Error {}

function toMap(valueSchema: Schema, pairs: readonly Pair[]): Input {
  const filled = pairs
    .map(([name, value]): Pair => [name.trim(), toInput(valueSchema, value) ?? ''])
    .filter(([name, value]) => name !== '' || value !== '');
  const repeated = filled.find(([name], index) => filled.findIndex(([other]) => other === name) < index);
  if (repeated) throw new FormError(`“${isolate(repeated[0])}” is listed twice. Remove one.`);
  return Object.fromEntries(filled);
}

function toJson(text: string): unknown {
  try {
    // Sent on, an infinite number would turn into null. The largest finite one gets the server's own complaint.
    return JSON.parse(text, (_, value: unknown) =>
      value === Infinity || value === -Infinity ? Number.MAX_VALUE : value,
    );
  } catch {
    throw new FormError('The data is not JSON. Write it like {"filled": 3}, with straight quotes.');
  }
}

/** The command’s input for a form’s values. Whatever was left blank is undefined. */
export function toInput(given: Schema, values: unknown): unknown {
  if (values === undefined || values === null || typeof values === 'boolean') return values;
  const schema = firstVariant(given);
  const valueSchema = valuesOf(schema);
  if (valueSchema) return toMap(valueSchema, values as Pair[]);
  if (schema.properties) {
    const fields = eachField(schema, asInput(values), toInput);
    return Object.keys(fields).length > 0 ? fields : undefined;
  }
  const { items } = schema;
  if (items) {
    const typed = typeof values === 'string' ? values.split(/[\s,;]+/) : asList(values);
    // A blank row of fields is sent as `{}`, because the position of the rows after it may matter.
    return typed
      .map((item) => toInput(items, item) ?? (items.properties && {}))
      .filter((item) => item !== undefined);
  }
  const text = asText(values).trim();
  if (text === '') return undefined;
  if (schema['x-json']) return toJson(text);
  // Text that is no number is sent as it is, for the server to say what is wrong with it.
  return schema.type === 'integer' ? (parseWholeNumber(text) ?? text) : text;
}

/** Whoever is taken out of `characters` also leaves the lists and rows that are about them, such as who takes half. */
export function dropUnticked({ properties = {} }: Schema, before: Input, after: Input): Input {
  const unticked = asList(before.characters).filter((id) => !asList(after.characters).includes(id));
  const kept = Object.entries(after).map(([name, value]): Pair => {
    const isAboutCharacters = singleValue(properties[name] ?? {})['x-refers-to'] === 'characters';
    if (!isAboutCharacters || !Array.isArray(value)) return [name, value];
    return [name, asList(value).filter((row) => !unticked.includes(asList(row)[0] ?? row))];
  });
  return Object.fromEntries(kept);
}

const isEmpty = (value: unknown) =>
  typeof value === 'object' && value !== null && Object.keys(value).length === 0;

/** What to send for a field that had a value and has been emptied. Leaving it out would quietly keep the value. */
function clearing(name: string, field: Schema): unknown {
  if (isNullable(field)) return null;
  if (field.properties) return {};
  throw new FormError(
    `${labelFor(name, field)} cannot be emptied. Give it a value, or put back what it had.`,
  );
}

/** In a map where `null` removes a key, a row that was taken out of the form must be sent as one. */
function withRemovals(field: Schema, typed: unknown, was: unknown): unknown {
  if (!isNullable(valuesOf(field) ?? {}) || !isInput(typed) || !isInput(was)) return typed;
  const kept = Object.keys(typed).map((key) => key.toLowerCase());
  const removed = Object.keys(was).filter((key) => !kept.includes(key));
  return { ...Object.fromEntries(removed.map((key) => [key, null])), ...typed };
}

/**
 * Keeps the required fields, and those that differ from their current values. An empty list that was never set is
 * dropped.
 */
export function changesIn(schema: Schema, input: Input, current: Input): Input {
  const changed = Object.entries(schema.properties ?? {}).flatMap(([name, field]): Pair[] => {
    const [typed, was] = [input[name], current[name]];
    if (schema.required?.includes(name))
      return typed === undefined ? [] : [[name, withRemovals(field, typed, was)]];
    if (typed === undefined && (was ?? undefined) === undefined) return [];
    const value = typed === undefined ? clearing(name, field) : typed;
    if (was === undefined && isEmpty(value) && !field['x-json']) return [];
    if (!field.properties || !isInput(value) || !isInput(was))
      return JSON.stringify(value) === JSON.stringify(was) ? [] : [[name, value]];
    const inner = changesIn(field, value, was);
    return Object.keys(inner).length > 0 ? [[name, inner]] : [];
  });
  return Object.fromEntries(changed);
}

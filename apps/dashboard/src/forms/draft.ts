import { type Input, isInput, listIn, mainForm, type Schema, textIn, valuesOf } from './schema.js';

// A draft is a command's input as a form holds it: numbers may be text, fields may be blank, and a map is a list of pairs.

export type Pair = readonly [string, unknown];

const eachField = (
  schema: Schema,
  value: Input,
  change: (schema: Schema, value: unknown) => unknown,
): Input =>
  Object.fromEntries(
    Object.entries(schema.properties ?? {})
      .map(([name, field]): Pair => [name, change(field, value[name])])
      .filter(([, changed]) => changed !== undefined),
  );

export function draftOf(schema: Schema, value: unknown): unknown {
  if (!isInput(value)) return value ?? undefined;
  return valuesOf(schema) ? Object.entries(value) : eachField(schema, value, draftOf);
}

/** Text that is no number is sent as it is, for the server to say what is wrong with it. */
function numberIn(typed: string): unknown {
  const plain = typed.replace(/^[−–]/, '-');
  return /^[+-]?\d+$/.test(plain) ? Number(plain) : typed;
}

export class RepeatedName extends Error {}

function mapIn(values: Schema, pairs: readonly Pair[]): Input {
  const filled = pairs
    .map(([name, value]): Pair => [name.trim(), inputOf(values, value) ?? ''])
    .filter(([name, value]) => name !== '' || value !== '');
  const repeated = filled.find(([name], index) => filled.findIndex(([other]) => other === name) < index);
  if (repeated) throw new RepeatedName(`“${repeated[0]}” is listed twice. Remove one.`);
  return Object.fromEntries(filled);
}

/** What to send. Whatever was left blank is undefined. */
export function inputOf(given: Schema, draft: unknown): unknown {
  if (draft === undefined || draft === null || typeof draft === 'boolean') return draft;
  const schema = mainForm(given);
  const values = valuesOf(schema);
  if (values) return mapIn(values, draft as Pair[]);
  if (schema.properties) {
    const fields = eachField(schema, isInput(draft) ? draft : {}, inputOf);
    return Object.keys(fields).length > 0 ? fields : undefined;
  }
  const { items } = schema;
  if (items) {
    const typed = typeof draft === 'string' ? draft.split(/[\s,;]+/) : listIn(draft);
    // A blank row of fields keeps its place, which may be what it is there for.
    return typed
      .map((item) => inputOf(items, item) ?? (items.properties && {}))
      .filter((item) => item !== undefined);
  }
  const text = textIn(draft).trim();
  if (text === '') return undefined;
  return schema.type === 'integer' ? numberIn(text) : text;
}

const isEmpty = (value: unknown) =>
  typeof value === 'object' && value !== null && Object.keys(value).length === 0;

/** A correction names only what it changes, and a list that was opened and left empty changes nothing. */
export function changesIn(schema: Schema, input: Input, standing: Input): Input {
  const changed = Object.entries(input).flatMap(([name, value]): Pair[] => {
    const [field, was] = [schema.properties?.[name], standing[name]];
    if (schema.required?.includes(name)) return [[name, value]];
    if (was === undefined && isEmpty(value)) return [];
    if (!field?.properties || !isInput(value) || !isInput(was))
      return JSON.stringify(value) === JSON.stringify(was) ? [] : [[name, value]];
    const inner = changesIn(field, value, was);
    return Object.keys(inner).length > 0 ? [[name, inner]] : [];
  });
  return Object.fromEntries(changed);
}

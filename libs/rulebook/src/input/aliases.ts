import { isRecord, lookup } from '../keyed.js';
import { badField } from '../refusal.js';
import { REFERS_TO } from '../shapes.js';
import { fieldsOf, type InputClass } from './field.js';

/** Gives the id of the character that some text stands for, or else the text itself. Free text may be a name. */
export type ResolveAlias = (typed: string, isFreeText?: boolean) => string;

/** As much of JSON Schema as finding the characters in a value needs. */
interface Schema {
  readonly anyOf?: readonly Schema[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly propertyNames?: Schema;
  readonly additionalProperties?: Schema | boolean;
  readonly [REFERS_TO]?: string;
}

/** Maps an object's keys and values. It returns the same object if none changes. */
function mapEntries(
  field: string,
  record: object,
  change: (key: string, value: unknown) => readonly [string, unknown],
): object {
  const before = Object.entries(record);
  const after = before.map(([key, value]) => change(key, value));
  if (after.every(([key, value], index) => key === before[index]?.[0] && value === before[index][1]))
    return record;
  if (new Set(after.map(([key]) => key)).size < after.length) badField(field, 'names one character twice');
  return Object.fromEntries(after);
}

function resolveValue(field: string, schema: Schema, value: unknown, resolve: ResolveAlias): unknown {
  const within = (inner: Schema | boolean | undefined, one: unknown) =>
    typeof inner === 'object' ? resolveValue(field, inner, one, resolve) : one;
  if (schema.anyOf) return schema.anyOf.reduce((sofar, variant) => within(variant, sofar), value);
  if (typeof value === 'string') return schema[REFERS_TO] === 'characters' ? resolve(value) : value;
  if (Array.isArray(value)) {
    const items = value.map((one) => within(schema.items, one));
    return items.every((one, index) => one === value[index]) ? value : items;
  }
  if (!isRecord(value)) return value;
  return mapEntries(field, value, (key, one) => [
    String(within(schema.propertyNames, key)),
    within(lookup(schema.properties ?? {}, key) ?? schema.additionalProperties, one),
  ]);
}

/** Replaces each character's alias in an input with its id, at any depth. It returns the same object if there is none. */
export function resolveFields(type: InputClass, input: object, resolve: ResolveAlias): object {
  return mapEntries('body', input, (name, value) => {
    const fieldType = fieldsOf(type).get(name)?.fieldType;
    if (!fieldType) return [name, value];
    if (fieldType.mayNameCharacter && typeof value === 'string') return [name, resolve(value, true)];
    return [name, resolveValue(name, fieldType.schema(), value, resolve)];
  });
}

/** Replaces an alias that ends the purpose of entered faces, as in `initiative-goblin-1`, if the rule asks for it by id. */
export function resolvePurposes(
  rolled: object,
  resolve: ResolveAlias,
  isAsked: (purpose: string) => boolean,
): object {
  return mapEntries('rolled', rolled, (purpose, faces) => {
    const spellings = [...purpose.matchAll(/-/g)].map(
      ({ index }) => purpose.slice(0, index + 1) + resolve(purpose.slice(index + 1)),
    );
    return [spellings.find((one) => one !== purpose && isAsked(one)) ?? purpose, faces];
  });
}

import { listedValues, mapValues, notes, refName, refTo, type Schema, type Schemas } from './json-schema.js';
import { memberLabels, word } from './labels.js';
import { ANY_VALUE, describeUnion, listMembers, splitByTag } from './unions.js';

const NULL: Schema = { type: 'null' };
const INT32 = 2 ** 31;

/** Zod's name for a shape that holds itself and was given none. */
const isUnnamed = (name: string) => name.startsWith('__schema');

/** A generator takes an integer for one of 32 bits, unless it is told otherwise. */
function needs64Bits(schema: Schema): boolean {
  const { type, format, minimum = -Infinity, maximum = Infinity } = schema;
  return type === 'integer' && !format && !listedValues(schema) && (minimum < -INT32 || maximum >= INT32);
}

/**
 * Gives a type to each schema, and a name to each union and each of its members. A name says where the schema stands,
 * and then what sets the member apart: `EntryCommand`, `AudienceEveryone`. So a new field or game renames nothing.
 */
export class SchemaNames {
  /** The schemas as they were given, and those named since. */
  private readonly given: Record<string, Schema>;
  private readonly names = new Map<string, string>();
  readonly schemas: Record<string, Schema> = { [ANY_VALUE]: {} };

  constructor(named: Schemas) {
    this.given = { [ANY_VALUE]: {}, ...named };
    for (const [name, schema] of Object.entries(named))
      if (!isUnnamed(name)) this.schemas[name] = this.rewrite(schema, name, true);
  }

  /** `place` is the name that the schema gets, if it needs one. One that `isNamed` stays where it is. */
  rewrite(schema: Schema, place: string, isNamed = false): Schema {
    const target = refName(schema);
    if (target !== undefined)
      return isUnnamed(target)
        ? { ...schema, ...this.define(place, this.given[target] ?? {}, target) }
        : schema;
    const all = listMembers(schema);
    const members = all.filter(({ type }) => type !== 'null');
    const [first = NULL] = members;
    if (members.length > 1 && members.length === all.length && isNamed)
      return { ...notes(schema), ...this.union(members, place) };
    if (all.length < 2 || members.length === 0)
      return { ...notes(schema), ...this.rewriteParts(first, place) };
    // What may only be null besides needs no name, unless it is an object or an enum.
    if (members.length === 1 && typeof first.type === 'string' && !first.properties && !listedValues(first))
      return { ...this.rewriteParts(first, place), type: [first.type, 'null'], ...notes(schema) };
    const value = members.length === 1 ? first : { anyOf: members };
    const ref = this.name(value, isNamed ? `${place}Value` : place);
    return { ...(members.length < all.length ? { anyOf: [ref, NULL] } : ref), ...notes(schema) };
  }

  private rewriteParts(schema: Schema, place: string): Schema {
    if (schema.$ref) return this.rewrite(schema, place);
    const { type, properties, items, prefixItems, propertyNames, additionalProperties, allOf } = schema;
    if (!type && !allOf) return { ...schema, ...refTo(ANY_VALUE) };
    const part = (one: Schema | boolean, name: string) =>
      one !== false && this.rewrite(one === true ? {} : one, place + name);
    return {
      ...schema,
      ...(needs64Bits(schema) && { format: 'int64' }),
      ...(properties && {
        properties: mapValues(properties, (one, name) => this.rewrite(one, place + word(name))),
      }),
      ...(propertyNames && { propertyNames: this.rewrite(propertyNames, `${place}Key`) }),
      ...(additionalProperties && { additionalProperties: part(additionalProperties, 'Value') }),
      ...(allOf && { allOf: allOf.map((one) => this.rewrite(one, place)) }),
      ...(prefixItems && {
        prefixItems: prefixItems.map((one, index) => this.rewrite(one, `${place}Item${index + 1}`)),
      }),
      // Generators need `items` of every list, so a tuple's end is given as its length.
      ...(type === 'array' && { items: part(items || true, 'Item') }),
      ...(items === false && { maxItems: prefixItems?.length ?? 0 }),
    };
  }

  private union(given: readonly Schema[], place: string): Schema {
    const members = splitByTag(given, this.given);
    const labels = memberLabels(members, this.given);
    const refs = members.map((member, index) => this.name(member, place + (labels[index] ?? '')));
    return describeUnion(refs, this.given);
  }

  private name(schema: Schema, name: string): Schema {
    return schema.$ref
      ? this.rewrite(schema, name)
      : this.define(name, schema, name + JSON.stringify(schema));
  }

  /** Adds a schema, once for each `key`. A name that is taken gets an ending. */
  private define(wanted: string, schema: Schema, key: string): Schema {
    const known = this.names.get(key);
    if (known !== undefined) return refTo(known);
    let name = wanted in this.given ? `${wanted}Value` : wanted;
    for (let number = 2; name in this.given; number++) name = `${wanted}Value${number}`;
    this.names.set(key, name);
    this.given[name] = schema;
    this.schemas[name] = this.rewrite(schema, name, true);
    return refTo(name);
  }
}

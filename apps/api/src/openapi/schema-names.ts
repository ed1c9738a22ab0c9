import {
  listedValues,
  mapValues,
  refName,
  refTo,
  resolve,
  type Schema,
  type Schemas,
} from './json-schema.js';
import { pascalCase } from './operation.js';
import { ANY_VALUE, describeUnion, findTag, listMembers, splitByTag, tagValues } from './unions.js';

const NULL: Schema = { type: 'null' };
const INT32 = 2 ** 31;

/** Zod's name for a shape that holds itself and was given none. */
const isUnnamed = (name: string) => name.startsWith('__schema');

/** The keywords that tell of a field, and allow or forbid no value. */
const notes = (schema: Schema): Schema =>
  Object.fromEntries(
    Object.entries(schema).filter(([keyword]) =>
      /^(description|title|examples|default|deprecated|readOnly|x-.*)$/.test(keyword),
    ),
  );

const withoutNotes = (schema: Schema): Schema =>
  Object.fromEntries(Object.entries(schema).filter(([keyword]) => !(keyword in notes(schema))));

/** A generator takes an integer for one of 32 bits, unless it is told otherwise. */
function needs64Bits(schema: Schema): boolean {
  const { type, format, minimum = -Infinity, maximum = Infinity } = schema;
  return type === 'integer' && !format && !listedValues(schema) && (minimum < -INT32 || maximum >= INT32);
}

const word = (text: string) => pascalCase(text).replace(/[^a-zA-Z0-9]/g, '');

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
      return { ...notes(schema), ...this.union(members, place, schema) };
    if (all.length < 2 || members.length === 0)
      return { ...notes(schema), ...this.rewriteParts(first, place) };
    if (members.length === 1 && typeof first.type === 'string' && !first.properties && !listedValues(first))
      return { ...this.rewriteParts(first, place), type: [first.type, 'null'], ...notes(schema) };
    const value =
      members.length === 1 ? first : { anyOf: members.map((one) => (schema.type ? withoutNotes(one) : one)) };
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

  private union(given: readonly Schema[], place: string, { type }: Schema): Schema {
    const members = splitByTag(given, this.given);
    const tag = findTag(members, this.given);
    const refs = members.map((member) => {
      const own = typeof type === 'object' ? withoutNotes(member) : member;
      return this.name(
        own,
        place +
          word(
            this.label(
              own,
              members.filter((other) => other !== member),
              tag,
            ),
          ),
      );
    });
    return describeUnion(refs, this.given);
  }

  /** What sets a member apart from the others of its union. */
  private label(member: Schema, others: readonly Schema[], tag: string | undefined): string {
    const schema = resolve(member, this.given);
    const { title, format, type = 'value', properties = {} } = schema;
    const [value, ...moreValues] = listedValues(schema) ?? [];
    if (tag !== undefined) return tagValues(schema, tag, this.given)[0] ?? '';
    if (typeof value === 'string' && moreValues.length === 0) return value;
    const alike = others.map((other) => resolve(other, this.given)).filter((other) => other.type === type);
    const own = Object.keys(properties).find((field) => alike.every((other) => !other.properties?.[field]));
    if (alike.length > 0 && own !== undefined) return title ?? `with ${own}`;
    return title ?? format ?? (type === 'array' ? 'list' : String(type));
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

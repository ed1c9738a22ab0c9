import {
  type Discriminator,
  listedValues,
  refTo,
  resolve,
  type Schema,
  type Schemas,
  withoutNotes,
} from './json-schema.js';

/** The name of the schema that allows any JSON. */
export const ANY_VALUE = 'AnyValue';

const jsonType = (value: unknown) => (value === null ? 'null' : typeof value);

/** What a schema chooses between, however the choice is spelt. A schema that is no union has one member. */
export function listMembers(schema: Schema): Schema[] {
  const members = schema.oneOf ?? schema.anyOf;
  if (members) return members.flatMap(listMembers);
  const values = listedValues(schema);
  if (values && typeof schema.type !== 'string')
    return [...new Set(values.map(jsonType))].map((type) =>
      type === 'null' ? { type } : { type, enum: values.filter((value) => jsonType(value) === type) },
    );
  return typeof schema.type === 'object'
    ? schema.type.map((type) => ({ ...withoutNotes(schema), type }))
    : [schema];
}

/** The texts that an object must have one of in a field, or none if the field is not like that. */
export function tagValues({ properties, required }: Schema, field: string, named: Schemas): string[] {
  const values = required?.includes(field) ? listedValues(resolve(properties?.[field] ?? {}, named)) : [];
  return values?.every((value) => typeof value === 'string') ? [...values] : [];
}

/** The field whose text tells each of some objects from the others. */
export function findTag(members: readonly Schema[], named: Schemas): string | undefined {
  const objects = members.map((member) => resolve(member, named));
  return objects[0]?.required?.find((field) => {
    const tags = objects.map((object) => tagValues(object, field, named));
    return tags.every(({ length }) => length > 0) && new Set(tags.flat()).size === tags.flat().length;
  });
}

/** A generator has one class for each text of a discriminator, so a member that has several is listed once for each. */
export function splitByTag(members: readonly Schema[], named: Schemas): readonly Schema[] {
  const tag = findTag(members, named);
  if (tag === undefined) return members;
  return members.flatMap((member): Schema[] => {
    const object = resolve(member, named);
    if (object.properties?.[tag]?.const !== undefined) return [member];
    const withTag = (text: string) => ({ ...object.properties, [tag]: { type: 'string', const: text } });
    return tagValues(object, tag, named).map((text) => ({ ...object, properties: withTag(text) }));
  });
}

function discriminate(members: readonly Schema[], named: Schemas): Discriminator | undefined {
  const propertyName = findTag(members, named);
  if (propertyName === undefined) return undefined;
  const mapping = members.flatMap((member) =>
    tagValues(resolve(member, named), propertyName, named).map((tag) => [tag, member.$ref ?? ''] as const),
  );
  return { propertyName, mapping: Object.fromEntries(mapping) };
}

/** A member's own members, if it is a union too. */
const flatten = (member: Schema, named: Schemas): Schema[] => {
  const members = listMembers(resolve(member, named));
  return members.length > 1 ? members.flatMap((one) => flatten(one, named)) : members;
};

const requiresMore = (one: Schema, other: Schema) =>
  other.properties !== undefined && (one.required ?? []).some((field) => !other.properties?.[field]);

/** Whether no value that the server sends or takes fits both. */
function areExclusive(one: Schema, other: Schema): boolean {
  const types = [one, other].map(({ type }) => (type === 'integer' ? 'number' : type));
  if (types.includes(undefined)) return false;
  if (types[0] !== types[1]) return true;
  const [values, others] = [one, other].map(listedValues);
  if (values && others) return !values.some((value) => others.includes(value));
  return requiresMore(one, other) && requiresMore(other, one);
}

/**
 * A union of named members. A Java client can read one into a class only if its members are plain objects that a field
 * tells apart, and throws on any other. So the others also have an `allOf` that rules nothing out, from which
 * openapi-generator-plus takes the type to hold the value in: `String` or `Object`.
 */
export function describeUnion(members: readonly Schema[], named: Schemas): Schema {
  const discriminator = discriminate(members, named);
  const plain = (type?: Schema['type']) => ({ allOf: [type === 'string' ? { type } : refTo(ANY_VALUE)] });
  if (discriminator) return { type: 'object', oneOf: members, discriminator };
  const groups = members.map((member) => flatten(member, named));
  const exclusive = groups.every((group, index) =>
    groups
      .slice(index + 1)
      .flat()
      .every((other) => group.every((one) => areExclusive(one, other))),
  );
  const [type, ...otherTypes] = new Set(groups.flat().map((member) => member.type));
  const common = otherTypes.length === 0 ? type : undefined;
  if (!exclusive) return { anyOf: members, ...plain(common) };
  const isClass = common === 'object' && groups.every(({ length }) => length === 1);
  return isClass ? { type: common, oneOf: members } : { oneOf: members, ...plain(common) };
}

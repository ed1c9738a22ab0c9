import { listedValues, resolve, type Schema, type Schemas } from './json-schema.js';
import { pascalCase } from './operation.js';
import { findTag, tagValues } from './unions.js';

/** Some text as a part of a class's name. */
export const word = (text: string) => pascalCase(text).replace(/[^a-zA-Z0-9]/g, '');

/** What sets a schema apart from some others, where no discriminator does. */
function describe(schema: Schema, others: readonly Schema[]): string {
  const { title, format, type = 'value', properties = {} } = schema;
  const [value, ...moreValues] = listedValues(schema) ?? [];
  if (typeof value === 'string' && moreValues.length === 0) return value;
  const alike = others.filter((other) => other.type === type);
  const own = Object.keys(properties).find((field) => alike.every((other) => !other.properties?.[field]));
  if (alike.length > 0 && own !== undefined) return title ?? `with ${own}`;
  return title ?? format ?? (type === 'array' ? 'list' : String(type));
}

/** For each member of a union, the end of its name: `Storm`, `Everyone`, `WithFish`, `DateTime` or `List`. */
export function memberLabels(members: readonly Schema[], named: Schemas): string[] {
  const tag = findTag(members, named);
  const schemas = members.map((member) => resolve(member, named));
  if (tag !== undefined) return schemas.map((schema) => word(tagValues(schema, tag, named).join()));
  return schemas.map((schema, index) =>
    word(
      describe(
        schema,
        schemas.filter((_, other) => other !== index),
      ),
    ),
  );
}

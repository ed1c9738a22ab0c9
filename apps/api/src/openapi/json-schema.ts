import { SCHEMAS } from './schemas.js';

/** The keywords of JSON Schema that are read here. Any other is passed on as it is. */
export interface Schema {
  readonly [keyword: string]: unknown;
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly examples?: readonly unknown[];
  readonly title?: string;
  readonly format?: string;
  readonly pattern?: string;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly exclusiveMaximum?: number;
  readonly multipleOf?: number;
  readonly items?: Schema | boolean;
  readonly prefixItems?: readonly Schema[];
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly properties?: Schemas;
  readonly required?: readonly string[];
  readonly propertyNames?: Schema;
  readonly additionalProperties?: Schema | boolean;
  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly discriminator?: Discriminator;
}

export interface Discriminator {
  readonly propertyName: string;
  readonly mapping: Readonly<Record<string, string>>;
}

export type Schemas = Readonly<Record<string, Schema>>;

export const refTo = (name: string) => ({ $ref: SCHEMAS + name });

export const refName = ({ $ref }: Schema) => $ref?.slice(SCHEMAS.length);

/** Follows `$ref`. What stands beside it wins. */
export function resolve(schema: Schema, named: Schemas): Schema {
  const { $ref, ...beside } = schema;
  return $ref === undefined ? schema : { ...resolve(named[refName(schema) ?? ''] ?? {}, named), ...beside };
}

/** The only values that a schema allows, if it lists them. */
export const listedValues = (schema: Schema) => ('const' in schema ? [schema.const] : schema.enum);

/** The keywords that tell of a field, and allow or forbid no value. */
const NOTE = /^(description|title|examples|default|deprecated|readOnly|x-.*)$/;

export const notes = (schema: Schema): Schema =>
  Object.fromEntries(Object.entries(schema).filter(([keyword]) => NOTE.test(keyword)));

export const withoutNotes = (schema: Schema): Schema =>
  Object.fromEntries(Object.entries(schema).filter(([keyword]) => !NOTE.test(keyword)));

export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

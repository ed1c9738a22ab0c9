/** As much of JSON Schema as commands use. */
export interface Schema {
  readonly type?: string;
  readonly title?: string;
  readonly description?: string;
  readonly enum?: readonly (string | number)[];
  readonly anyOf?: readonly Schema[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema | boolean;
  readonly propertyNames?: Schema;
  readonly items?: Schema;
  readonly uniqueItems?: boolean;
  readonly minimum?: number;
  readonly maxLength?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly examples?: readonly string[];
  /** The page's own: what to call the words of an enum, where their labels would not do. */
  readonly optionTitles?: ReadonlyMap<string, string>;
  readonly 'x-refers-to'?: string;
  readonly 'x-choices'?: 'closed' | 'open';
  readonly 'x-gm-only'?: boolean;
  /** It takes any JSON, within these limits. */
  readonly 'x-json'?: { readonly bytes: number; readonly depth: number };
}

export type Input = Readonly<Record<string, unknown>>;

export const isInput = (value: unknown): value is Input =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const asInput = (value: unknown): Input => (isInput(value) ? value : {});

export const asList = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const asText = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '';

/** Where a field accepts several types (`anyOf`), the form offers the first. Any JSON is typed as text. */
export function firstVariant(schema: Schema): Schema {
  const json = schema['x-json'];
  if (json) return { ...schema, anyOf: undefined, type: 'string', maxLength: json.bytes };
  return { ...schema, ...schema.anyOf?.[0] };
}

/** The schema of what is chosen for a field: a list's item, a map's key, or else its value. */
export function singleValue(schema: Schema): Schema {
  const first = firstVariant(schema);
  return firstVariant(first.items ?? first.propertyNames ?? first);
}

/** Whether the server lists the values for a schema. */
export const hasChoices = (schema: Schema): boolean => 'x-choices' in schema || 'x-refers-to' in schema;

export const isNullable = ({ anyOf = [] }: Schema): boolean => anyOf.some(({ type }) => type === 'null');

/** The schema of a map's values, if it is a map. */
export const valuesOf = ({ additionalProperties }: Schema): Schema | undefined =>
  typeof additionalProperties === 'object' ? additionalProperties : undefined;

const typeOf = (value: unknown) =>
  Array.isArray(value) ? 'array' : typeof value === 'number' ? 'integer' : typeof value;

/** A schema whose first variants are those that a value has, so that a form can show it as it was sent. */
export function withVariantsOf(value: unknown, schema: Schema): Schema {
  const { anyOf, items, properties } = schema;
  const fitting = anyOf?.find(({ type }) => value !== null && type === typeOf(value));
  if (anyOf && fitting)
    return { ...schema, anyOf: [withVariantsOf(value, fitting), ...anyOf.filter((one) => one !== fitting)] };
  if (items) return { ...schema, items: withVariantsOf(asList(value).find(isInput), items) };
  if (!properties) return schema;
  const fields = Object.entries(properties).map(
    ([name, field]) => [name, withVariantsOf(asInput(value)[name], field)] as const,
  );
  return { ...schema, properties: Object.fromEntries(fields) };
}

import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

const entries = (object = {}) => Object.entries(object);

export const operationsIn = (document) =>
  entries(document.paths).flatMap(([path, methods]) =>
    Object.values(methods).map((one) => ({ ...one, path })),
  );

function follow(document, node) {
  const target = node.$ref
    ?.split('/')
    .reduce((parent, step) => (step === '#' ? parent : parent[step]), document);
  return target ? follow(document, target) : node;
}

/** Each parameter, header and body of an operation. All of them have a `schema`, and may have an example. */
function partsOf(document, { operationId, parameters, requestBody = {}, responses }) {
  const named = parameters.map((one) => follow(document, one)).map((one) => [one.name, one]);
  const bodies = entries({ request: requestBody, ...responses }).flatMap(([status, body]) => {
    const { content, headers } = follow(document, body);
    return entries({ ...content, ...headers }).map(([name, one]) => [
      `${status} ${name}`,
      follow(document, one),
    ]);
  });
  return [...named, ...bodies].map(([name, part]) => ({ ...part, place: `${operationId} ${name}` }));
}

/** The field that is required of every member, and whose texts no two of them share. */
function tagOf(document, members) {
  const objects = members.map((member) => follow(document, member));
  return Object.keys(objects[0].properties ?? {}).find((field) => {
    const texts = objects.flatMap(({ properties, required }) => {
      const tag = required?.includes(field) ? follow(document, properties[field]) : {};
      return tag.enum ?? tag.const;
    });
    return texts.every((text) => typeof text === 'string') && new Set(texts).size === texts.length;
  });
}

function faultsOfSchema(document, schema, place: string): string[] {
  const union = schema.oneOf ?? schema.anyOf;
  const members = union?.filter(({ type }) => type !== 'null') ?? [];
  const types = [schema.type ?? []].flat().filter((type) => type !== 'null');
  const tag = members.length > 1 ? tagOf(document, members) : undefined;
  const faults = {
    'has no type': !(schema.type ?? schema.$ref ?? union ?? schema.allOf),
    'is a list with no type of item': types.includes('array') && !schema.items,
    'has a member with no name':
      types.length > 1 || members.some(({ $ref }) => !$ref || $ref.includes('/__')),
    'has no discriminator': tag !== undefined && schema.discriminator?.propertyName !== tag,
  };
  const inner = [
    ...entries(schema.properties),
    ...[
      'items',
      'prefixItems',
      'additionalProperties',
      'propertyNames',
      'allOf',
      'oneOf',
      'anyOf',
      'contentSchema',
    ].flatMap((keyword) => [schema[keyword] || []].flat().map((part) => [keyword, part])),
  ];
  return [
    ...entries(faults).flatMap(([fault, found]) => (found ? `${place} ${fault}` : [])),
    ...inner.flatMap(([name, part]) => faultsOfSchema(document, part, `${place}.${name}`)),
  ];
}

/** What a generator would stumble on in any schema of a document. `AnyValue` is the name for any JSON. */
export function schemaFaults(document): string[] {
  const named = entries(document.components.schemas).filter(([name]) => name !== 'AnyValue');
  const inPlace = operationsIn(document)
    .flatMap((operation) => partsOf(document, operation))
    .flatMap((part) =>
      [part.schema, part['x-oai-itemSchema'] ?? []].flat().map((schema) => [part.place, schema]),
    );
  return [...named, ...inPlace].flatMap(([place, schema]) => faultsOfSchema(document, schema, place));
}

/** The examples that a document lacks, and those that their schemas refuse. */
export function exampleFaults(document): string[] {
  const ajv = addFormats(new Ajv2020({ strict: false, inlineRefs: false, code: { optimize: false } }));
  ajv.addSchema({ components: { schemas: document.components.schemas } }, 'api');
  const validators = new Map();
  function errorIn(example, schema) {
    const text = JSON.stringify(schema).replaceAll('"#/', '"api#/');
    if (!validators.has(text)) validators.set(text, ajv.compile(JSON.parse(text)));
    const validate = validators.get(text);
    return validate(example) ? undefined : ajv.errorsText(validate.errors.slice(0, 3));
  }
  const examplesOf = (part) => [
    ...('example' in part ? [part.example] : []),
    ...entries(part.examples).map(([, one]) => follow(document, one).value),
    ...(part.schema.examples ?? []),
  ];

  return operationsIn(document).flatMap((operation) => {
    const parts = partsOf(document, operation);
    // The examples of refusals are shared by all, and do not count.
    const own = parts.filter((part) => !part.place.endsWith('problem+json'));
    if (own.flatMap(examplesOf).length === 0) return `${operation.operationId} has no example`;
    return parts.flatMap((part) => {
      const examples = examplesOf(part);
      const needsOne = part.required || /(\/|\+)json$|event-stream$|\d text\/csv$/.test(part.place);
      if (needsOne && examples.length === 0) return `${part.place} has no example`;
      const errors = examples.flatMap((example) => errorIn(example, part.schema) ?? []);
      return errors.map((error) => `${part.place} has a wrong example: ${error}`);
    });
  });
}

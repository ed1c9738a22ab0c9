import { fieldsOf, type JsonSchema, schemaOf } from '@ledger/rulebook';
import { z } from 'zod';
import { Problem, PROBLEM_TYPE } from '../http/problem.js';
import { type Operation, statusOf } from '../http/route.js';
import { packageVersion } from '../version.js';

const INTRODUCTION = `An event-sourced ledger for tabletop role-playing campaigns.

Send a command, and get the entry that it appended. Read any view at any moment with \`at\`. Later releases add routes,
fields, commands and event types, so ignore the ones you do not know.`;

const PROBLEMS = {
  400: 'Malformed; `errors` names each field',
  401: 'No such key',
  403: 'Not allowed for this key',
  404: 'Unknown, or hidden from you',
  409: 'Against the rules or the present state',
  413: 'Too large',
  422: 'The Idempotency-Key was used for another command or body',
  429: 'Too many requests',
  503: 'The store is away. Only after `outcome-unknown` may a command have landed',
} as const;

function problemsOf({ access, method, headers }: Operation): string[] {
  if (access === 'none') return ['400', '503'];
  const writing = method === 'GET' ? [] : ['413', ...(headers?.['Idempotency-Key'] ? ['422'] : [])];
  return ['400', '401', '403', '404', '409', ...writing, '429', '503'];
}

/** The JSON Schemas of some shapes, and the named ones among their parts. */
function convert(shapes: Record<string, z.ZodType>) {
  const converted = z.toJSONSchema(z.object(shapes), {
    override({ jsonSchema }) {
      // Responses may gain fields, and the bounds of a safe integer tell a reader nothing.
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.format === 'date-time') delete jsonSchema.pattern;
    },
  });
  return JSON.parse(JSON.stringify(converted).replaceAll('"#/$defs/', '"#/components/schemas/')) as {
    properties: Record<string, JsonSchema>;
    $defs: Record<string, JsonSchema>;
  };
}

function parametersOf({ path, query, headers = {} }: Operation): object[] {
  const text = { type: 'string' };
  return [
    ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({ name, in: 'path', required: true, schema: text })),
    ...[...(query ? fieldsOf(query) : [])].map(([name, { kind, about, required }]) => ({
      name,
      in: 'query',
      description: about,
      required,
      schema: kind.schema(),
    })),
    ...Object.entries(headers).map(([name, description]) => ({
      name,
      in: 'header',
      description,
      schema: text,
    })),
  ];
}

function describe(operation: Operation, response: JsonSchema | undefined): object {
  const { id, tag, summary, description, access, body, upload, download } = operation;
  const text = { schema: { type: 'string' } };
  const input = body && schemaOf(body);
  const content = {
    ...(response && { 'application/json': { schema: response } }),
    ...(download && { [download]: text }),
  };
  const problems = problemsOf(operation).map(
    (status) => [status, { $ref: `#/components/responses/Problem${status}` }] as const,
  );
  return {
    operationId: id,
    tags: [tag],
    summary,
    description,
    ...(access === 'none' && { security: [] }),
    parameters: parametersOf(operation),
    ...(input && {
      requestBody: { required: 'required' in input, content: { 'application/json': { schema: input } } },
    }),
    ...(upload && { requestBody: { required: true, content: { [upload]: text } } }),
    responses: {
      [statusOf(operation)]: { description: summary, ...((response ?? download) && { content }) },
      ...Object.fromEntries(problems),
    },
  };
}

/** The OpenAPI document, made from the same definitions that route and validate requests. */
export function openApiDocument(all: readonly Operation[]): object {
  const operations = all.filter(({ unlisted }) => !unlisted);
  const responses = operations.flatMap(({ id, response }) => (response ? [[id, response] as const] : []));
  const { properties, $defs } = convert({ ...Object.fromEntries(responses), Problem });
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    const path = (paths[operation.path.replace(/:(\w+)/g, '{$1}')] ??= {});
    path[operation.method.toLowerCase()] = describe(operation, properties[operation.id]);
  }
  const problem = { [PROBLEM_TYPE]: { schema: properties.Problem } };
  return {
    openapi: '3.1.0',
    info: {
      title: 'Campaign Ledger',
      version: packageVersion(),
      description: INTRODUCTION,
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url: '/' }],
    security: [{ key: [] }],
    tags: [...new Set(operations.map(({ tag }) => tag))].map((name) => ({ name })),
    paths,
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
      responses: Object.fromEntries(
        Object.entries(PROBLEMS).map(([status, description]) => [
          `Problem${status}`,
          { description, content: problem },
        ]),
      ),
      schemas: $defs,
    },
  };
}

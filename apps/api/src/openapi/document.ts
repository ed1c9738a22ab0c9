import { type JsonSchema, type Rulebook, schemaOf } from '@ledger/rulebook';
import type { DynamicModule, Type } from '@nestjs/common';
import { Problem } from '../http/problem.js';
import { packageVersion } from '../version.js';
import { pascalCase } from './operation.js';
import { describeParameters, sharedParameters } from './parameters.js';
import { describeResponses, sharedHeaders, sharedResponses } from './responses.js';
import { listRoutes, type Route } from './routes.js';
import { convert, SCHEMAS } from './schemas.js';

const INTRODUCTION = `An event-sourced ledger for tabletop role-playing campaigns.

Send a command, and get the entry that it appended. Read any view at any moment with \`at\`. Later releases add routes,
fields, commands, event types and values of enums, so ignore the ones you do not know.`;

/** Any other tag is a game's title. */
const TAGS: Readonly<Record<string, string>> = {
  Campaigns: 'Making, listing and describing campaigns',
  Members: 'Who sits at a table, and their keys',
  'Commands of every campaign': 'What any table can do, whichever rule sets it plays',
  Characters: 'Sheets, and how their numbers came to be',
  History: 'Entries and events, past and live',
  Sessions: 'Evenings of play',
  Webhooks: 'Sending new entries to Discord, or to a program',
  'Proof and copies': 'Verification, exports, imports and forks',
  Server: 'For whoever runs it',
};

const SECURITY_SCHEMES = {
  key: { type: 'http', scheme: 'bearer', description: "A member's key, or the admin key" },
  observerKeyInUrl: {
    type: 'apiKey',
    in: 'query',
    name: 'access_token',
    description:
      'For EventSource and spreadsheets, which cannot set a header. It takes an observer key, or an extra key that only reads (`commands: []`), and refuses any other',
  },
};

function describeSecurity({ access, method }: Route): object {
  if (access === 'none') return { security: [] };
  const forObservers = method === 'GET' && ['any', 'member', 'member-or-admin'].includes(access);
  return forObservers ? { security: [{ key: [] }, { observerKeyInUrl: [] }] } : {};
}

/** `sendDiceRoll` takes a `DiceRollInput`. */
const inputName = ({ id }: Route) => `${pascalCase(id.replace(/^send/, ''))}Input`;

function describeBody(route: Route, rulebook: Rulebook): object | undefined {
  const { body, upload } = route;
  if (upload) return { required: true, content: { [upload]: { schema: { type: 'string' } } } };
  const content = { 'application/json': { schema: { $ref: SCHEMAS + inputName(route) } } };
  return body && { required: 'required' in schemaOf(body(rulebook)), content };
}

function describe(route: Route, response: JsonSchema | undefined, rulebook: Rulebook): object {
  const { id, tag, summary, description } = route;
  return {
    operationId: id,
    tags: [tag],
    summary,
    description,
    ...describeSecurity(route),
    parameters: describeParameters(route),
    requestBody: describeBody(route, rulebook),
    responses: describeResponses(route, response),
  };
}

/** The OpenAPI document, made from the same definitions that route and validate requests. */
export function openApiDocument(
  modules: readonly (Type | DynamicModule)[],
  rulebook: Rulebook,
  url = '/',
): object {
  const routes = listRoutes(modules);
  const responses = routes.flatMap(({ id, response }) =>
    response ? [[id, typeof response === 'function' ? response(rulebook) : response] as const] : [],
  );
  const { converted, named } = convert({ ...Object.fromEntries(responses), Problem }, rulebook);
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {});
    path[route.method.toLowerCase()] = describe(route, converted[route.id], rulebook);
    if (!route.body) continue;
    if (inputName(route) in named) throw new Error(`${inputName(route)} is defined twice.`);
    named[inputName(route)] = schemaOf(route.body(rulebook));
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Campaign Ledger',
      version: packageVersion(),
      description: INTRODUCTION,
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url }],
    security: [{ key: [] }],
    tags: [...new Set(routes.map(({ tag }) => tag))].map((name) => ({
      name,
      description: TAGS[name] ?? `The commands and views of ${name}`,
    })),
    paths,
    components: {
      securitySchemes: SECURITY_SCHEMES,
      parameters: sharedParameters,
      headers: sharedHeaders,
      responses: sharedResponses,
      schemas: named,
    },
  };
}

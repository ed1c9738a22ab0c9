import type { JsonSchema } from '@ledger/rulebook';
import { CAMPAIGN } from '../auth/campaign-context.js';
import { EVENT_STREAM, SQLITE_FILE } from '../http/fastify.js';
import { PROBLEM_TYPE } from '../http/problem.js';
import type { Route } from './routes.js';
import { SCHEMAS } from './schemas.js';

const id = { type: 'string', pattern: '^\\d+$', description: 'The position to resume after' };

/** One message of a live stream or a replay, as a parser of server-sent events gives it. */
const STREAM_MESSAGE = {
  oneOf: [
    {
      type: 'object',
      title: 'Entry',
      description: 'An entry',
      required: ['id', 'data'],
      properties: {
        event: { type: 'string', const: 'message' },
        id,
        data: {
          type: 'string',
          contentMediaType: 'application/json',
          contentSchema: { $ref: `${SCHEMAS}Entry` },
        },
      },
    },
    {
      type: 'object',
      title: 'Signal',
      description: '`end` closes a replay. `ready` opens a stream in Firefox, and can be ignored',
      required: ['event', 'id', 'data'],
      properties: {
        event: { type: 'string', enum: ['end', 'ready'] },
        id,
        data: { type: 'string', const: '{}' },
      },
    },
  ],
};

const PROBLEMS = {
  400: 'Malformed; `errors` names each field',
  401: 'No such key',
  403: 'Not allowed for this key',
  404: 'Unknown, or hidden from you',
  409: 'Against the rules or the present state',
  413: 'Too large',
  422: 'The Idempotency-Key was used for another command or body',
  429: 'Too many requests',
  500: 'A fault of the server',
  503: 'The store is away. Only after `outcome-unknown` may a command have landed',
} as const;

const text = { type: 'string' };

export const sharedHeaders = {
  'Ledger-Seq': {
    description: 'The position that was read, or that a change reached. On a stream, the head as it opened',
    schema: { type: 'integer', minimum: 0 },
  },
  ETag: { description: 'Changes only when what you get does', schema: text },
  'Idempotent-Replayed': {
    description: 'There if this is the entry of an earlier request with the same Idempotency-Key',
    schema: { type: 'string', enum: ['true'] },
  },
  'Content-Disposition': { description: 'A name to save the file under', schema: text },
  'Retry-After': { description: 'Seconds to wait', schema: { type: 'integer', minimum: 0 } },
  'WWW-Authenticate': { description: 'Always `Bearer`', schema: text },
};

function headers(wanted: Partial<Record<keyof typeof sharedHeaders, boolean>>): object {
  const names = Object.entries(wanted).flatMap(([name, sent]) => (sent ? name : []));
  const references = names.map((name) => [name, { $ref: `#/components/headers/${name}` }] as const);
  return names.length > 0 ? { headers: Object.fromEntries(references) } : {};
}

export const sharedResponses = {
  Unchanged: { description: 'As the ETag you hold', ...headers({ 'Ledger-Seq': true, ETag: true }) },
  ...Object.fromEntries(
    Object.entries(PROBLEMS).map(([status, description]) => [
      `Problem${status}`,
      {
        description,
        ...headers({
          'Ledger-Seq': !['413', '422', '429'].includes(status),
          'WWW-Authenticate': status === '401',
          'Retry-After': ['429', '503'].includes(status),
        }),
        content: { [PROBLEM_TYPE]: { schema: { $ref: `${SCHEMAS}Problem` } } },
      },
    ]),
  ),
};

const readsCampaign = ({ path, access }: Route) => path.startsWith(CAMPAIGN) || access === 'any';

/** Files and streams are sent as they are made, so there is no whole body to compute an ETag from. */
const isFile = ({ produces }: Route) =>
  ['text/csv', 'application/x-ndjson', SQLITE_FILE].includes(produces ?? '');

export function isTagged(route: Route): boolean {
  const { method, response, produces } = route;
  const whole = response !== undefined || !(isFile(route) || produces === EVENT_STREAM);
  return method === 'GET' && readsCampaign(route) && whole;
}

const isIdempotent = (route: Route) => route.headers?.['Idempotency-Key'] !== undefined;

function listProblemStatuses(route: Route): number[] {
  if (route.access === 'none') return [400, 500, 503];
  const writing = route.method === 'GET' ? [] : [413, ...(isIdempotent(route) ? [422] : [])];
  return [400, 401, 403, 404, 409, ...writing, 429, 500, 503];
}

const shared = (name: string) => ({ $ref: `#/components/responses/${name}` });

export function describeResponses(route: Route, schema: JsonSchema | undefined): object {
  const { summary, produces, otherStatuses = {} } = route;
  // OpenAPI 3.2 calls this `itemSchema`, and the extension is its registered name in 3.1.
  const messages = produces === EVENT_STREAM && { 'x-oai-itemSchema': STREAM_MESSAGE };
  const content = {
    ...(schema && { 'application/json': { schema } }),
    ...(produces && { [produces]: { schema: text, ...messages } }),
  };
  const position = { 'Ledger-Seq': readsCampaign(route) };
  return {
    [route.status]: {
      description: summary,
      ...headers({
        ...position,
        ETag: isTagged(route),
        'Idempotent-Replayed': isIdempotent(route),
        'Content-Disposition': isFile(route),
      }),
      ...((schema ?? produces) && { content }),
    },
    ...Object.fromEntries(
      Object.entries(otherStatuses).map(([status, description]) => [
        status,
        { description, ...headers(position), ...(status !== '204' && { content }) },
      ]),
    ),
    ...(isTagged(route) && { 304: shared('Unchanged') }),
    ...Object.fromEntries(listProblemStatuses(route).map((status) => [status, shared(`Problem${status}`)])),
  };
}

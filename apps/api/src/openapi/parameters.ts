import { fieldsOf, type InputClass } from '@ledger/rulebook';
import { CAMPAIGN } from '../auth/campaign-context.js';
import { AsQuery } from '../auth/reading-as.js';
import { SEEN_HEADER } from '../auth/seen-entry.guard.js';
import { isTagged } from './responses.js';
import type { Route } from './routes.js';

const text = { type: 'string' };
const count = { type: 'integer', minimum: 1 };

const header = (name: string, description: string) => ({ name, in: 'header', description, schema: text });

const IN_PATH = {
  campaign: { description: "The campaign's id, which a member's key starts with", schema: text },
  id: { description: "Its id, in any letter case. The example is a character's", schema: text },
  key: { description: "The extra key's id, which is not the key itself", schema: text },
  number: { description: "The session's number", schema: count },
  seq: { description: 'The number of any event in the entry', schema: count },
};

export const sharedParameters = {
  ...Object.fromEntries(
    Object.entries(IN_PATH).map(([name, rest]) => [name, { name, in: 'path', required: true, ...rest }]),
  ),
  'If-None-Match': header('If-None-Match', 'An ETag you hold'),
  [SEEN_HEADER]: header(
    SEEN_HEADER,
    'An entry as `SEQ:HASH`. Refuse with 409 `history-changed` unless the ledger still has it',
  ),
};

const shared = (name = '') => ({ $ref: `#/components/parameters/${name}` });

function queryParameters(query: InputClass): object[] {
  return [...fieldsOf(query)].map(([name, { fieldType, about, required }]) => {
    const schema = fieldType.schema();
    const commas = schema.type === 'array' && { explode: false };
    return { name, in: 'query', description: about, required, schema, ...commas };
  });
}

export function describeParameters(route: Route): object[] {
  const { method, path, query, headers = {} } = route;
  return [
    ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => shared(name)),
    ...(query ? queryParameters(query) : []),
    ...(method === 'GET' && path.startsWith(CAMPAIGN) ? queryParameters(AsQuery) : []),
    ...Object.entries(headers).map(([name, description]) => header(name, description)),
    ...(path.startsWith(`${CAMPAIGN}/`) || (path === CAMPAIGN && method === 'GET')
      ? [shared(SEEN_HEADER)]
      : []),
    ...(isTagged(route) ? [shared('If-None-Match')] : []),
  ];
}

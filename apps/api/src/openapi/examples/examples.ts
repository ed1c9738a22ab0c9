import { STATUS_CODES } from 'node:http';
import type { Rulebook } from '@ledger/rulebook';
import { EVENT_STREAM } from '../../http/fastify.js';
import { PROBLEM_TYPE } from '../../http/problem.js';
import { type Document, mapParts, type Media } from '../document-parts.js';
import { refName, resolve, type Schema } from '../json-schema.js';
import type { Route } from '../routes.js';
import { csvExample } from './csv.js';
import { ExampleMaker } from './values.js';
import { ENTRY, PROBLEMS } from './written.js';

/** An answer that its operation might not give is shown under a name and a summary that say so. */
const CAVEATS = {
  madeUp: 'Made up to show the shape. Its values are placeholders',
  anyOperation: 'One refusal with this status, which may be of another operation',
  anotherCommand: 'The entry of another command, dice.roll. This one gives its own input and events',
};

/** The operations that do answer with the entry of a roll. */
const ROLLS = ['sendDiceRoll', 'getEntry'];

const STREAM = `id: ${ENTRY.seq}\ndata: ${JSON.stringify(ENTRY)}\n\n`;

function problem(status: string): object | undefined {
  const [code, detail] = PROBLEMS[status] ?? [];
  return code && { type: 'about:blank', title: STATUS_CODES[status], status: Number(status), code, detail };
}

/** Gives an example to each required parameter, and to each body of JSON, of CSV or of a stream. */
export async function withExamples(
  document: Document,
  routes: readonly Route[],
  rulebook: Rulebook,
): Promise<Document> {
  const { schemas } = document.components;
  const maker = new ExampleMaker(schemas);

  /** A generator may write an example as a literal, and fail on a list or a union. Theirs go in the schema. */
  function attach<Part extends Media>(part: Part, value: unknown, caveat?: keyof typeof CAVEATS): Part {
    if (value === undefined) return part;
    const { type, properties } = resolve(part.schema, schemas);
    const isPlain = properties !== undefined || type === 'string' || type === 'integer';
    if (isPlain && !caveat) return { ...part, example: value };
    if (isPlain && caveat) return { ...part, examples: { [caveat]: { summary: CAVEATS[caveat], value } } };
    const schema: Schema = { ...part.schema, examples: [value], $comment: caveat && CAVEATS[caveat] };
    return { ...part, schema };
  }

  const csv = new Map<string, string>();
  const operations = Object.values(document.paths).flatMap((methods) => Object.values(methods));
  for (const route of routes.filter(({ produces }) => produces === 'text/csv')) {
    const { responses } = operations.find(({ operationId }) => operationId === route.id) ?? {};
    const json = responses?.[route.status]?.content?.['application/json'];
    if (json) csv.set(route.id, await csvExample(route, rulebook, maker.make(json.schema, route.id)));
  }

  const illustrated = mapParts(document, {
    parameter: (one) => (one.required ? attach(one, maker.make(one.schema, 'character', one.name)) : one),
    media(one, { owner, mediaType, role }) {
      if (mediaType === EVENT_STREAM) return attach(one, STREAM);
      if (mediaType === PROBLEM_TYPE)
        return attach(one, problem(owner.replace('Problem', '')), 'anyOperation');
      if (mediaType === 'text/csv' && role === 'Response') return attach(one, csv.get(owner), 'madeUp');
      if (mediaType !== 'application/json') return one;
      if (role === 'Request') return attach(one, maker.request(one.schema, owner));
      if (refName(one.schema) !== 'Entry') return attach(one, maker.make(one.schema, owner), 'madeUp');
      if (ROLLS.includes(owner)) return attach(one, ENTRY);
      // Every command answers with an entry, so one copy serves them all.
      return { ...one, examples: { anotherCommand: { $ref: '#/components/examples/AnotherCommand' } } };
    },
  });
  const examples = { AnotherCommand: { summary: CAVEATS.anotherCommand, value: ENTRY } };
  return { ...illustrated, components: { ...illustrated.components, examples } };
}

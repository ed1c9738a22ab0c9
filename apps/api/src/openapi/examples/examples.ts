import { STATUS_CODES } from 'node:http';
import { EVENT_STREAM } from '../../http/fastify.js';
import { PROBLEM_TYPE } from '../../http/problem.js';
import { type Document, mapParts } from '../document-parts.js';
import { refName, resolve, type Schema } from '../json-schema.js';
import { ExampleMaker } from './values.js';
import { ENTRY, PROBLEMS } from './written.js';

const SHARED = {
  Entry: { summary: 'The entry of a roll. Other commands give other events', value: ENTRY },
};

const STREAM = `id: ${ENTRY.seq}\ndata: ${JSON.stringify(ENTRY)}\n\n`;

function problem(status: string): object | undefined {
  const [code, detail] = PROBLEMS[status] ?? [];
  return code && { type: 'about:blank', title: STATUS_CODES[status], status: Number(status), code, detail };
}

/** Gives an example to each required parameter, each JSON body and each stream. Files and other texts get none. */
export function withExamples(document: Document): Document {
  const { schemas } = document.components;
  const maker = new ExampleMaker(schemas);

  /** A generator may write an `example` as a literal, and fail on a list or a union. Theirs go in the schema. */
  function attach<Part extends { schema: Schema }>(part: Part, example: unknown): Part {
    const { type, properties } = resolve(part.schema, schemas);
    const isPlain = properties !== undefined || type === 'string' || type === 'integer';
    if (isPlain || example === undefined) return { ...part, example };
    return { ...part, schema: { ...part.schema, examples: [example] } };
  }

  const illustrated = mapParts(document, {
    parameter: (one) => (one.required ? attach(one, maker.make(one.schema, 'character', one.name)) : one),
    media(one, { owner, mediaType, role }) {
      if (mediaType === EVENT_STREAM) return attach(one, STREAM);
      if (mediaType === PROBLEM_TYPE) return attach(one, problem(owner.replace('Problem', '')));
      if (mediaType !== 'application/json') return one;
      // Every command answers with an entry, so one copy serves them all.
      if (refName(one.schema) === 'Entry')
        return { ...one, examples: { roll: { $ref: '#/components/examples/Entry' } } };
      return attach(
        one,
        role === 'Request' ? maker.request(one.schema, owner) : maker.make(one.schema, owner),
      );
    },
  });
  return { ...illustrated, components: { ...illustrated.components, examples: SHARED } };
}

import { LedgerUnreachable } from '@ledger/client';
import { z } from 'zod';
import { ToolRefusal } from './failures.js';

const CAMPAIGN = '/v1/campaigns/{campaign}';

/** `format` would turn a page into a download, and `access_token` is a key. */
const WITHHELD = ['format', 'access_token'];

const Parameter = z.object({
  name: z.string().optional(),
  in: z.string().optional(),
  required: z.boolean().optional(),
  description: z.string().optional(),
  schema: z.looseObject({}).optional(),
  $ref: z.string().optional(),
});

const Operation = z.object({
  summary: z.string(),
  parameters: z.array(Parameter).default([]),
  responses: z.object({ 200: z.object({ content: z.looseObject({}).optional() }).optional() }),
});

/** As much of the OpenAPI document as says what can be read. */
const Document = z.object({
  paths: z.record(z.string(), z.object({ get: Operation.optional() })),
  components: z.object({
    parameters: z.record(z.string(), Parameter).default({}),
    schemas: z.looseObject({}),
  }),
});

export interface View {
  /** Under the campaign, such as `/characters/{id}`. */
  readonly path: string;
  readonly summary: string;
  /** The JSON Schema of each field of its query. */
  readonly query: Readonly<Record<string, object>>;
  readonly required: readonly string[];
}

/** A schema with what each `$ref` names in its place. A query's fields are flat, so none refers to itself. */
const inline = (schema: unknown, named: Readonly<Record<string, unknown>>): object =>
  JSON.parse(JSON.stringify(schema ?? {}), (_, value: unknown) => {
    if (!(value instanceof Object && '$ref' in value)) return value;
    const { $ref, ...rest } = value;
    return { ...inline(named[String($ref).split('/').at(-1) ?? ''], named), ...rest };
  }) as object;

function listViews({ paths, components }: z.output<typeof Document>): View[] {
  return Object.entries(paths).flatMap(([path, { get }]) => {
    if (!path.startsWith(CAMPAIGN) || !get?.responses[200]?.content?.['application/json']) return [];
    const fields = get.parameters
      .map((one) => components.parameters[one.$ref?.split('/').at(-1) ?? ''] ?? one)
      .flatMap(({ name = '', ...one }) =>
        one.in === 'query' && !WITHHELD.includes(name) ? { name, ...one } : [],
      );
    return {
      path: path.slice(CAMPAIGN.length) || '/',
      summary: get.summary,
      query: Object.fromEntries(
        fields.map(({ name, description, schema }) => [
          name,
          { description, ...inline(schema, components.schemas) },
        ]),
      ),
      required: fields.flatMap(({ name, required }) => (required ? name : [])),
    };
  });
}

function matches(template: string, path: string): boolean {
  const [wanted, steps] = [template.split('/'), path.split('/')];
  const fits = (step: string, index: number) =>
    wanted[index] === step || (wanted[index]?.startsWith('{') && !/^\.{0,2}$/.test(step));
  return wanted.length === steps.length && steps.every(fits);
}

/**
 * The campaign's routes that answer a GET with JSON, from the server's own OpenAPI document. So outside games are among
 * them, and streams and files are not. Nothing else can be looked at.
 */
export class Views {
  private known: readonly View[] = [];

  constructor(private readonly url: string) {}

  async list(signal: AbortSignal): Promise<readonly View[]> {
    try {
      const response = await fetch(`${this.url}/openapi.json`, { signal });
      return (this.known = listViews(Document.parse(await response.json())));
    } catch (cause) {
      const advice = 'Check the address and the connection.';
      throw new LedgerUnreachable(`The ledger at ${this.url} did not answer. ${advice}`, { cause });
    }
  }

  /** On a miss it reads the document again, since the server may have been restarted with another game. */
  async find(path: string, signal: AbortSignal): Promise<View> {
    const findIn = (views: readonly View[]) =>
      views.find((view) => view.path === path) ?? views.find((view) => matches(view.path, path));
    const view = findIn(this.known) ?? findIn(await this.list(signal));
    if (view) return view;
    throw new ToolRefusal('unknown-view', 'No view has this path. The views tool lists them all.');
  }
}

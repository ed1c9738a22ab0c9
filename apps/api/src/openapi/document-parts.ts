import { mapValues, type Schema, type Schemas } from './json-schema.js';
import { pascalCase } from './operation.js';

/** The schema of one message of a stream. */
const MESSAGE = 'x-oai-itemSchema';

export interface Media {
  readonly schema: Schema;
  readonly [MESSAGE]?: Schema;
  readonly example?: unknown;
  readonly examples?: object;
}

/** A request's body, or a response. One that is only a `$ref` has no content. */
export interface Body {
  readonly content?: Readonly<Record<string, Media>>;
}

export interface Parameter {
  readonly name?: string;
  readonly required?: boolean;
  readonly schema?: Schema;
  readonly example?: unknown;
}

export interface DescribedOperation {
  readonly operationId: string;
  readonly parameters: readonly Parameter[];
  readonly requestBody?: Body | undefined;
  readonly responses: Readonly<Record<string, Body>>;
}

/** The parts of the OpenAPI document that hold schemas. */
export interface Document {
  readonly paths: Readonly<Record<string, Readonly<Record<string, DescribedOperation>>>>;
  readonly components: {
    readonly schemas: Schemas;
    readonly parameters: Readonly<Record<string, Parameter>>;
    readonly headers: Readonly<Record<string, Parameter>>;
    readonly responses: Readonly<Record<string, Body>>;
    readonly examples?: object;
  };
}

export interface Changes {
  parameter(parameter: Parameter & { readonly schema: Schema }): Parameter;
  /** `owner` is an operation's id, or the name of a response that operations share. */
  media(media: Media, place: { owner: string; mediaType: string; role: 'Request' | 'Response' }): Media;
}

/** A copy of the document in which each parameter, header and body is changed. */
export function mapParts({ paths, components, ...rest }: Document, changes: Changes): Document {
  const parameter = (one: Parameter) =>
    one.schema ? changes.parameter({ ...one, schema: one.schema }) : one;
  const body = (one: Body, owner: string, role: 'Request' | 'Response' = 'Response'): Body => ({
    ...one,
    ...(one.content && {
      content: mapValues(one.content, (media, mediaType) => changes.media(media, { owner, mediaType, role })),
    }),
  });
  const operation = (one: DescribedOperation): DescribedOperation => ({
    ...one,
    parameters: one.parameters.map(parameter),
    requestBody: one.requestBody && body(one.requestBody, one.operationId, 'Request'),
    responses: mapValues(one.responses, (response) => body(response, one.operationId)),
  });
  return {
    ...rest,
    paths: mapValues(paths, (methods) => mapValues(methods, operation)),
    components: {
      ...components,
      parameters: mapValues(components.parameters, parameter),
      headers: mapValues(components.headers, parameter),
      responses: mapValues(components.responses, (response, name) => body(response, name)),
    },
  };
}

const isText = (mediaType: string) => /^text\/|json$/.test(mediaType);

/** Without this format, a generated client would decode a file as text, and spoil it. */
const BYTES = { type: 'string', format: 'binary' };

/** Changes each schema outside `components.schemas`. `place` says where it stands, as a name for a class. */
export function mapSchemas(
  document: Document,
  change: (schema: Schema, place: string, isNamed?: boolean) => Schema,
): Document {
  return mapParts(document, {
    parameter: (one) => ({ ...one, schema: change(one.schema, `${pascalCase(one.name ?? '')}Parameter`) }),
    media: (one, { owner, mediaType, role }) => ({
      ...one,
      schema: isText(mediaType) ? change(one.schema, pascalCase(owner) + role) : BYTES,
      ...(one[MESSAGE] && { [MESSAGE]: change(one[MESSAGE], 'StreamMessage', true) }),
    }),
  });
}

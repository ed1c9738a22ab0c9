import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

/** Headers that any HTTP response may carry, and that say nothing about the ledger. */
const TRANSPORT =
  /^(access-control-.*|cache-control|connection|content-(length|type|security-policy)|date|keep-alive|referrer-policy|transfer-encoding|vary|x-.*)$/;

/** The document leaves objects open, so that releases may add fields. Today's server must send none but the declared. */
function closed(document) {
  return JSON.parse(JSON.stringify(document), (key, value) => {
    if (key === 'discriminator') return { propertyName: value.propertyName };
    return value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value;
  });
}

const pointer = (...steps) => steps.map((step) => encodeURIComponent(step.replaceAll('/', '~1'))).join('/');

/** Holds responses to an OpenAPI document, and remembers which operations it has seen succeed. */
export class Contract {
  readonly succeeded = new Set<string>();
  private readonly ajv = new Ajv2020({ discriminator: true, allowUnionTypes: true, inlineRefs: false });

  constructor(readonly document) {
    addFormats(this.ajv);
    this.ajv.addVocabulary([...Object.keys(document), 'x-refers-to', 'x-gm-only', 'x-choices', 'x-json']);
    const { paths, components } = closed(document);
    this.ajv.addSchema({ paths, components }, 'api');
  }

  private resolve(place: string) {
    const found = place
      .split('/')
      .reduce((node, step) => node?.[decodeURIComponent(step).replaceAll('~1', '/')], this.document);
    return found?.$ref ? this.resolve(found.$ref.slice('#/'.length)) : { place, found };
  }

  private validate(place: string, value: unknown, what: string) {
    const validate = this.ajv.getSchema(`api#/${place}`);
    if (validate(value)) return;
    const errors = validate.errors.map((e) => `${e.instancePath} ${e.message} ${JSON.stringify(e.params)}`);
    throw new Error(`${what}: ${errors.join('; ')}\n${JSON.stringify(value).slice(0, 2000)}`);
  }

  checkAs(schema: string, value: unknown) {
    this.validate(`components/schemas/${schema}`, value, schema);
  }

  /** One message of a stream, with the entry in it. */
  checkMessage(path: string, message: { event?: string; data: string }) {
    const place = pointer(
      'paths',
      path,
      'get',
      'responses',
      '200',
      'content',
      'text/event-stream',
      'x-oai-itemSchema',
    );
    this.validate(place, message, path);
    const entry = this.resolve('components/schemas/StreamMessageEntry/properties/data/contentSchema');
    if (message.event === undefined) this.validate(entry.place, JSON.parse(message.data), path);
  }

  checkInput(command: string, input: unknown) {
    const path = `/v1/campaigns/{campaign}/commands/${command}`;
    this.validate(
      pointer('paths', path, 'post', 'requestBody', 'content', 'application/json', 'schema'),
      input,
      command,
    );
  }

  check(method: string, path: string, { status, headers, body, text }) {
    const what = `${method} ${path} ${status}`;
    const { place, found } = this.resolve(
      pointer('paths', path, method.toLowerCase(), 'responses', `${status}`),
    );
    if (!found) throw new Error(`${what} is not declared: ${text}`);

    for (const [name, value] of headers) {
      if (TRANSPORT.test(name)) continue;
      const declared = Object.keys(found.headers ?? {}).find((one) => one.toLowerCase() === name);
      if (!declared) throw new Error(`${what} has the undeclared header ${name}`);
      const header = this.resolve(`${place}/headers/${declared}`);
      this.validate(
        `${header.place}/schema`,
        header.found.schema.type === 'integer' ? Number(value) : value,
        name,
      );
    }

    const mediaType = headers.get('content-type')?.split(';')[0];
    if (found.content?.[mediaType])
      this.validate(`${place}/content/${pointer(mediaType)}/schema`, body, what);
    else if (found.content || text !== '')
      throw new Error(`${what} has the undeclared media type ${mediaType}`);
    if (status < 300) this.succeeded.add(`${method} ${path}`);
  }
}

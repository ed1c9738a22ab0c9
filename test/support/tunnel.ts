import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';

/** The ways in which a proxy keeps a stream from its reader. What it holds, it passes on when the stream ends. */
export const HOLDS = ['body', 'headers', 'after a while', 'in chunks', 'refused'] as const;

const CHUNK_BYTES = 4096;

const html = (status: number) => ({
  status,
  contentType: 'text/html',
  body: `<!doctype html><h1>${status}</h1>`,
});

/** What a proxy may say in the server's place. */
export const PROXY_ANSWERS = {
  '530': html(530),
  '502': html(502),
  '524': html(524),
  '404': html(404),
  '403': html(403),
  '401': html(401),
  'a page with 200': html(200),
  'text with 200': { status: 200, contentType: 'text/plain', body: 'Please wait' },
  'JSON with 200': { status: 200, contentType: 'application/json', body: '{"message":"Starting"}' },
  'JSON with 401': { status: 401, contentType: 'application/json', body: '{"message":"Sign in"}' },
  'a problem with 404': {
    status: 404,
    contentType: 'application/problem+json',
    body: '{"status":404,"detail":"No tunnel"}',
  },
};

type Answer = (typeof PROXY_ANSWERS)['530'];

const give = (response: ServerResponse, { status, contentType, body }: Answer) =>
  response.writeHead(status, { 'content-type': contentType }).end(body);

/** A stand-in for a tunnel, on loopback and in front of a test's own server. Its fields may be changed at any time. */
export class Tunnel {
  url: string;
  holds: (typeof HOLDS)[number] | undefined;
  /** The method and path of every request so far. */
  readonly requests: string[] = [];
  readonly streams = new Set<ServerResponse>();

  private down: Answer | undefined;
  private lost: { path: string; answer: Answer; staysDown?: true } | undefined;
  private readonly server = createServer((asked, response) => this.pass(asked, response));

  /** `target` is asked at each request, so that the tunnel can start before a server that needs its address. */
  constructor(private readonly target: () => string) {}

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  /** Cuts every stream, and answers every request itself. */
  goDown(answer: Answer = PROXY_ANSWERS['530']) {
    this.down = answer;
    for (const stream of this.streams) stream.destroy();
  }

  comeBack() {
    this.down = undefined;
  }

  /** Passes on the next request with this in its path, and gives an answer of its own in place of the server's. */
  loseAnswerTo(path: string, answer: Answer = PROXY_ANSWERS['530']) {
    this.lost = { path, answer };
  }

  /** As `loseAnswerTo`, and then goes down. */
  goDownAfter(path: string) {
    this.lost = { path, answer: PROXY_ANSWERS['530'], staysDown: true };
  }

  count(pattern: RegExp) {
    return this.requests.filter((one) => pattern.test(one)).length;
  }

  async stop() {
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  private pass(asked: IncomingMessage, response: ServerResponse) {
    const { method, url, headers } = asked;
    this.requests.push(`${method} ${url}`);
    if (this.down) return give(response, this.down);
    const lost = this.lost && url.includes(this.lost.path) ? this.lost.answer : undefined;
    if (lost && this.lost.staysDown) this.goDown(lost);
    if (lost) this.lost = undefined;
    const onward = request(this.target() + url, { method, headers, agent: false }, (answer) => {
      answer.on('error', () => response.destroy());
      delete answer.headers.connection;
      if (lost) answer.resume().on('end', () => give(response, lost));
      else if (answer.headers['content-type']?.startsWith('text/event-stream'))
        this.passStream(answer, response);
      else answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    onward.on('error', () => (response.headersSent ? response.destroy() : give(response, html(502))));
    response.on('close', () => onward.destroy());
    asked.pipe(onward);
  }

  private passStream(answer: IncomingMessage, response: ServerResponse) {
    if (this.holds === 'refused') return give(response, html(403));
    this.streams.add(response.on('close', () => this.streams.delete(response)));
    response.writeHead(answer.statusCode, answer.headers);
    if (this.holds !== 'headers') response.flushHeaders();
    let [held, passed] = [Buffer.alloc(0), 0];
    answer.on('data', (bytes) => {
      held = Buffer.concat([held, bytes]);
      const isFree = this.holds === undefined || (this.holds === 'after a while' && passed === 0);
      const chunked = this.holds === 'in chunks' ? held.length - (held.length % CHUNK_BYTES) : 0;
      const length = isFree ? held.length : chunked;
      if (length > 0) response.write(held.subarray(0, length));
      [held, passed] = [held.subarray(length), passed + length];
    });
    answer.on('end', () => response.end(held));
  }
}

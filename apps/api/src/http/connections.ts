import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { Socket } from 'node:net';
import type { BeforeApplicationShutdown } from '@nestjs/common';

export const MAX_HEADER_BYTES = 16 * 1024;

/** How long an idle connection stays open. Most proxies close theirs after a minute, and should be the first to. */
const KEEP_ALIVE_MS = 72_000;
const SWEEP_MS = 500;
/** How many requests a client may send on one connection ahead of their answers. */
const MAX_PIPELINED = 1000;

/** When the server stops: how long requests in hand may take, and how often to close the connections that are done. */
const STOPPING = { graceMs: 5000, checkEveryMs: 20 };

/** A request and its response. */
interface Exchange {
  readonly response: ServerResponse;
  /** How many sweeps have found its body still incomplete. */
  sweeps: number;
}

/**
 * Drops clients that keep the server waiting, and closes the connections when the server stops.
 *
 * Only the client's delays count, so an import, a verification or a stream may last any time. Node's own time-outs
 * cannot tell whose delay it is. One timer sweeps over all connections, which is cheaper than a timer for each request.
 */
export class Connections implements BeforeApplicationShutdown {
  /** The latest exchange on each connection. */
  private readonly open = new Map<Socket, Exchange | undefined>();
  private readonly pipelined = new WeakMap<Socket, number>();
  private readonly uploads = new WeakSet<IncomingMessage>();

  constructor(private readonly timeoutMs: number) {}

  serve(handle: RequestListener): Server {
    const options = {
      maxHeaderSize: MAX_HEADER_BYTES,
      headersTimeout: this.timeoutMs,
      requestTimeout: 0,
      keepAliveTimeout: KEEP_ALIVE_MS,
      connectionsCheckingInterval: SWEEP_MS,
    };
    const server = createServer(options, (request, response) => {
      this.startInOrder(response, () => {
        this.open.set(request.socket, { response, sweeps: 0 });
        handle(request, response);
      });
    });
    server.on('connection', (socket: Socket) => {
      this.open.set(socket, undefined);
      socket.once('close', () => this.open.delete(socket));
    });
    const sweeping = setInterval(() => this.sweep(), SWEEP_MS).unref();
    return server.once('close', () => clearInterval(sweeping));
  }

  /** Lets a request's body take any time, so long as it keeps coming. */
  allowUpload(request: IncomingMessage): void {
    this.uploads.add(request);
  }

  /** Closes idle connections at once, and the rest after a grace period. Fastify's `forceCloseConnections` gives none. */
  beforeApplicationShutdown(): void {
    setInterval(() => this.closeIdle(), STOPPING.checkEveryMs).unref();
    setTimeout(() => this.open.forEach((_, socket) => socket.destroy()), STOPPING.graceMs).unref();
  }

  /**
   * Starts a request once the answers before it on its connection have been sent. Node would start them all at once,
   * and a client that never read would have the server hold every answer.
   */
  private startInOrder(response: ServerResponse, start: () => void): void {
    if (response.socket) {
      start();
      return;
    }
    const { socket } = response.req;
    const count = (change: number) =>
      this.pipelined.set(socket, (this.pipelined.get(socket) ?? 0) + change).get(socket) ?? 0;
    if (count(1) > MAX_PIPELINED) socket.destroy();
    response.once('socket', () => {
      count(-1);
      setImmediate(() => socket.destroyed || start());
    });
  }

  /** Closes the connections with no request in hand, among them those that a browser opens ahead of need. */
  private closeIdle(): void {
    for (const [socket, exchange] of this.open) {
      if (!exchange || exchange.response.writableFinished) socket.destroy();
    }
  }

  private sweep(): void {
    for (const [socket, exchange] of this.open) {
      if (!exchange) continue;
      const { response } = exchange;
      const { complete, readableLength } = response.req;
      const overdue =
        !complete && !this.isUploading(response) && ++exchange.sweeps * SWEEP_MS > this.timeoutMs;
      if (overdue) socket.destroy();
      else if (!response.writableFinished) {
        // Node starts a socket's time-out again at each byte that moves, and closes the socket when it runs out.
        const waiting = socket.writableLength > 0 || (!complete && readableLength === 0);
        if (waiting !== Boolean(socket.timeout)) socket.setTimeout(waiting ? this.timeoutMs : 0);
      }
    }
  }

  /** Once an upload has been refused, the rest of it gets no more time than any other body. */
  private isUploading({ req, writableEnded }: ServerResponse): boolean {
    return !writableEnded && this.uploads.has(req);
  }
}

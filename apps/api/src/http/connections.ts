import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

export const MAX_HEADER_BYTES = 16 * 1024;

/** Longer than the minute after which most proxies drop an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 72_000;
const SWEEP_MS = 500;

interface Exchange {
  readonly response: ServerResponse;
  sweeps: number;
}

/**
 * Drops clients that keep the server waiting. Only the client's delays count, so an import, a verification or a
 * stream may last any time. Node's own limits cannot tell the two apart, and a sweep spares each request a timer.
 */
export class Connections {
  /** The latest exchange on each connection. */
  private readonly open = new Map<Socket, Exchange | undefined>();

  constructor(
    private readonly patienceMs: number,
    private readonly uploadPaths: readonly string[],
  ) {}

  serve(handle: RequestListener): Server {
    const options = {
      maxHeaderSize: MAX_HEADER_BYTES,
      headersTimeout: this.patienceMs,
      requestTimeout: 0,
      keepAliveTimeout: KEEP_ALIVE_MS,
      connectionsCheckingInterval: SWEEP_MS,
    };
    const server = createServer(options, (request, response) => {
      this.open.set(request.socket, { response, sweeps: 0 });
      handle(request, response);
    });
    server.on('connection', (socket: Socket) => {
      this.open.set(socket, undefined);
      socket.once('close', () => this.open.delete(socket));
    });
    const sweeping = setInterval(() => this.sweep(), SWEEP_MS).unref();
    return server.once('close', () => clearInterval(sweeping));
  }

  /** Closes the connections with no request in hand, among them those that a browser opens ahead of need. */
  closeIdle(): void {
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
        !complete && !this.isUploading(response) && ++exchange.sweeps * SWEEP_MS > this.patienceMs;
      if (overdue) socket.destroy();
      else if (!response.writableFinished) {
        // Node starts a socket's time-out again at each byte that moves, and closes the socket when it runs out.
        const waiting = socket.writableLength > 0 || (!complete && readableLength === 0);
        if (waiting !== Boolean(socket.timeout)) socket.setTimeout(waiting ? this.patienceMs : 0);
      }
    }
  }

  /** Once an upload has been refused, the rest of it gets no more time than any other body. */
  private isUploading({ req: { method, url = '' }, writableEnded }: ServerResponse): boolean {
    return method === 'POST' && !writableEnded && this.uploadPaths.includes(url.replace(/\/?(?:\?.*)?$/, ''));
  }
}

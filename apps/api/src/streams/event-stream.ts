import { once } from 'node:events';
import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { ServerOptions } from '../config/config.module.js';
import { EVENT_STREAM, onceClosed } from '../http/fastify.js';
import type { MemoryLimit } from './memory-limit.js';

const RECONNECT_MS = 1000;

/** How long the last bytes of an ended stream may wait for a reader that has stalled. */
const LINGER_MS = 1000;

/**
 * A stream's first bytes. They give an id, so that a stream which is cut before its first entry resumes with no gap.
 * Firefox ignores an id without data, so it alone gets a `ready` event: other clients might mistake that for an entry.
 */
function formatOpening({ headers }: FastifyRequest, cursor: number): string {
  const ready = headers['user-agent']?.includes('Gecko/') ? 'event: ready\ndata: {}\n' : '';
  return `retry: ${RECONNECT_MS}\nid: ${cursor}\n${ready}\n`;
}

/** One server-sent event stream. A sender waits for its reader, so nothing piles up behind a slow one. */
export class EventStream {
  private readonly ending = new AbortController();
  private readonly response: ServerResponse;
  private releaseReserved: (() => void) | undefined;

  constructor(
    reply: FastifyReply,
    cursor: number,
    private readonly options: Pick<ServerOptions, 'heartbeat' | 'clientTimeout'>,
    private readonly memoryLimit: MemoryLimit,
  ) {
    reply.type(`${EVENT_STREAM}; charset=utf-8`).hijack();
    this.response = reply.raw;
    this.response.writeHead(200, {
      ...(reply.getHeaders() as OutgoingHttpHeaders),
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
      connection: 'close',
    });
    this.response.write(formatOpening(reply.request, cursor));
    const heartbeat = setInterval(() => {
      if (!this.response.writableNeedDrain) this.response.write(': heartbeat\n\n');
    }, options.heartbeat * 1000);
    this.onEnd(() => {
      clearInterval(heartbeat);
      this.reserve(0);
    });
    onceClosed(reply, () => this.ending.abort());
    if (reply.request.method === 'HEAD') this.end();
  }

  get ended(): AbortSignal {
    return this.ending.signal;
  }

  onEnd(listener: () => void): void {
    if (this.ended.aborted) listener();
    else this.ended.addEventListener('abort', listener, { once: true });
  }

  /** Writes messages. If the reader is behind, it returns a promise to wait for before sending more. */
  send(messages: Buffer): Promise<void> | undefined {
    return this.ended.aborted || this.response.write(messages) ? undefined : this.waitForReader();
  }

  /** Records how much memory the sender uses for this stream from now on, against the limit for all streams. */
  reserve(bytes: number): void {
    this.releaseReserved?.();
    this.releaseReserved =
      bytes > 0 && !this.ended.aborted ? this.memoryLimit.reserve(bytes, () => this.end()) : undefined;
  }

  end(): void {
    if (this.ended.aborted) return;
    this.ending.abort();
    if (this.response.writableNeedDrain || this.response.destroyed) {
      this.response.destroy();
      return;
    }
    const linger = setTimeout(() => this.response.destroy(), LINGER_MS);
    this.response.once('close', () => clearTimeout(linger)).end();
  }

  /** A reader that takes nothing within the client time-out is dropped. It can resume from its last id. */
  private async waitForReader(): Promise<void> {
    const timeout = setTimeout(() => this.end(), this.options.clientTimeout * 1000);
    await once(this.response, 'drain', { signal: this.ended }).catch(() => undefined);
    clearTimeout(timeout);
  }
}

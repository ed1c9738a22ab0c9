import { once } from 'node:events';
import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

export const EVENT_STREAM = 'text/event-stream';

const HEARTBEAT_MS = 15_000;
const RECONNECT_MS = 1000;

/** A reader that takes nothing for this long is dropped. It can resume from its last id. */
const PATIENCE_MS = 30_000;

/** How long the last bytes of an ended stream may wait for a reader that has stalled. */
const LINGER_MS = 1000;

/** One server-sent event stream. A sender waits for its reader, so nothing piles up behind a slow one. */
export class EventStream {
  private readonly ending = new AbortController();
  private readonly response: ServerResponse;

  constructor(reply: FastifyReply, cursor: number) {
    reply.hijack();
    this.response = reply.raw;
    this.response.writeHead(200, {
      ...(reply.getHeaders() as OutgoingHttpHeaders),
      'content-type': `${EVENT_STREAM}; charset=utf-8`,
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
      connection: 'close',
    });
    // An id with no data moves the reader's cursor, so that even a stream cut before its first entry resumes with no gap.
    this.response.write(`retry: ${RECONNECT_MS}\nid: ${cursor}\n\n`);
    const heartbeat = setInterval(() => {
      if (!this.response.writableNeedDrain) this.response.write(': heartbeat\n\n');
    }, HEARTBEAT_MS);
    this.onEnd(() => clearInterval(heartbeat));
    this.response.once('close', () => this.ending.abort());
    if (this.response.destroyed || reply.request.method === 'HEAD') this.end();
  }

  get ended(): AbortSignal {
    return this.ending.signal;
  }

  onEnd(listener: () => void): void {
    if (this.ended.aborted) listener();
    else this.ended.addEventListener('abort', listener, { once: true });
  }

  /** Gives a promise only if the reader is behind. */
  send(messages: string): Promise<void> | undefined {
    return this.ended.aborted || this.response.write(messages) ? undefined : this.waitForReader();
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

  private async waitForReader(): Promise<void> {
    const patience = setTimeout(() => this.end(), PATIENCE_MS);
    await once(this.response, 'drain', { signal: this.ended }).catch(() => undefined);
    clearTimeout(patience);
  }
}

/** The server's open streams, so that shutting down can end them. */
@Injectable()
export class EventStreams {
  private readonly streams = new Set<EventStream>();

  get count(): number {
    return this.streams.size;
  }

  open(reply: FastifyReply, cursor: number): EventStream {
    const stream = new EventStream(reply, cursor);
    this.streams.add(stream);
    stream.onEnd(() => this.streams.delete(stream));
    return stream;
  }

  endAll(): void {
    for (const stream of this.streams) stream.end();
  }
}

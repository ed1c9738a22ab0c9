import { type BeforeApplicationShutdown, Inject, Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';
import { Metrics } from '../metrics/metrics.js';
import { MemoryLimit } from './memory-limit.js';
import { EventStream } from './event-stream.js';

const MAX_BUFFERED_BYTES = 48 * 1024 * 1024;

/** Opens event streams, counts them, and ends them when the server stops. */
@Injectable()
export class EventStreams implements BeforeApplicationShutdown {
  private readonly streams = new Set<EventStream>();
  private readonly memoryLimit = new MemoryLimit(MAX_BUFFERED_BYTES);
  private stopping = false;

  constructor(
    @Inject(OPTIONS) private readonly options: ServerOptions,
    metrics: Metrics,
  ) {
    metrics.gauge('ledger_open_streams', 'Open event streams', () => this.streams.size);
  }

  /** A reader may ask for a quicker heartbeat than the server's own, in seconds. */
  open(reply: FastifyReply, cursor: number, askedHeartbeat = Infinity): EventStream {
    const { heartbeat, clientTimeout } = this.options;
    const timing = { heartbeat: Math.min(heartbeat, askedHeartbeat), clientTimeout };
    const stream = new EventStream(reply, cursor, timing, this.memoryLimit);
    this.streams.add(stream);
    stream.onEnd(() => this.streams.delete(stream));
    if (this.stopping) stream.end();
    return stream;
  }

  beforeApplicationShutdown(): void {
    this.stopping = true;
    for (const stream of this.streams) stream.end();
  }
}

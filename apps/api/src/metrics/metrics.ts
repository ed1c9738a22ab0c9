import { type EventStore, OutcomeUnknown, WrongRevision } from '@ledger/store';
import { Injectable } from '@nestjs/common';
import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { EVENT_STREAM } from '../http/fastify.js';

const SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10];

function classifyFailure(error: unknown): string {
  if (error instanceof WrongRevision) return 'conflict';
  return error instanceof OutcomeUnknown ? 'unknown' : 'failed';
}

/** What Prometheus reads. Every label comes from the code, so none holds a name, an id or a key. */
@Injectable()
export class Metrics {
  private readonly registry = new Registry();
  private readonly registers = [this.registry];

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }

  text(): Promise<string> {
    return this.registry.metrics();
  }

  /** The same store, with its appends timed and counted. */
  measuring(store: EventStore): EventStore {
    const appends = new Histogram({
      name: 'ledger_store_append_duration_seconds',
      help: 'Appends to the store, by outcome: written, conflict, failed or unknown',
      labelNames: ['outcome'],
      buckets: SECONDS,
      registers: this.registers,
    });
    const written = new Counter({
      name: 'ledger_store_records_written_total',
      help: 'Records that this server has written: one for each event, and its own for campaigns, webhooks and the signing key',
      registers: this.registers,
    });
    return {
      read: store.read.bind(store),
      readLast: store.readLast.bind(store),
      list: store.list.bind(store),
      truncate: store.truncate.bind(store),
      delete: store.delete.bind(store),
      redact: store.redact.bind(store),
      purge: store.purge.bind(store),
      follow: store.follow.bind(store),
      epoch: store.epoch.bind(store),
      ping: store.ping.bind(store),
      close: store.close.bind(store),
      async append(stream, expectedRevision, records) {
        const end = appends.startTimer();
        try {
          await store.append(stream, expectedRevision, records);
        } catch (error) {
          end({ outcome: classifyFailure(error) });
          throw error;
        }
        end({ outcome: 'written' });
        written.inc(records.length);
      },
    };
  }

  timeRequests(fastify: FastifyInstance): void {
    const requests = new Histogram({
      name: 'ledger_http_request_duration_seconds',
      help: "Answered requests, by the route's pattern. Open streams are not among them",
      labelNames: ['method', 'route', 'status'],
      buckets: SECONDS,
      registers: this.registers,
    });
    fastify.addHook('onResponse', (request, reply, done) => {
      const labels = {
        method: request.method,
        route: request.routeOptions.url ?? 'none',
        status: reply.statusCode,
      };
      // A stream lasts as long as its reader likes, which says nothing of the server's speed.
      const streamed = String(reply.getHeader('content-type')).startsWith(EVENT_STREAM);
      if (!streamed) requests.observe(labels, reply.elapsedTime / 1000);
      done();
    });
  }

  /** Adds a gauge, which is read each time that Prometheus asks. */
  gauge(name: string, help: string, read: () => number): void {
    new Gauge({
      name,
      help,
      registers: this.registers,
      collect() {
        this.set(read());
      },
    });
  }
}

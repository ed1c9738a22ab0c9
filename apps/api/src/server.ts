import 'reflect-metadata';
import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Ledger } from '@ledger/ledger';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { type FastifyInstance, type FastifyReply, LogController } from 'fastify';
import type { Logger } from 'pino';
import { type Allowances, Limits } from './access/limits.js';
import { ServerKeys } from './access/server-keys.js';
import { ApiModule, operations } from './api.module.js';
import { serveDashboard } from './dashboard.js';
import { parseBodies } from './http/bodies.js';
import { Connections } from './http/connections.js';
import { tagViews } from './http/etags.js';
import { sendProblem } from './http/problem.js';
import { logRequests } from './http/request-log.js';
import { sendSecurityHeaders } from './http/security-headers.js';
import { refuseUnreadable } from './http/unreadable-requests.js';
import { EventStreams } from './live/event-stream.js';
import type { Metrics } from './monitoring/metrics.js';
import { openApiDocument } from './openapi/document.js';

export interface ServerOptions extends Allowances {
  readonly host: string;
  readonly port: number;
  readonly adminKey: string;
  readonly metricsKey?: string | undefined;
  /** The proxies whose X-Forwarded-For is believed. */
  readonly trustProxy?: readonly string[] | undefined;
  /** In seconds. */
  readonly clientTimeout: number;
  readonly metrics: Metrics;
  /** The origins that browsers may call from; `*` for any. */
  readonly corsOrigins: readonly string[];
  readonly log: Logger;
}

export interface Server {
  readonly url: string;
  /** Ends the streams, and gives the requests in hand a few seconds to finish. */
  close(): Promise<void>;
}

const A_DAY_IN_SECONDS = 86_400;
const CLOSING = { graceMs: 5000, lookEveryMs: 20 };

export async function startServer(ledger: Ledger, options: ServerOptions): Promise<Server> {
  const uploadPaths = operations.filter(({ upload }) => upload).map(({ path }) => path);
  const connections = new Connections(options.clientTimeout * 1000, uploadPaths);
  const adapter = new FastifyAdapter({
    serverFactory: (handle: RequestListener) => connections.serve(handle),
    clientErrorHandler: refuseUnreadable,
    trustProxy: options.trustProxy?.length ? [...options.trustProxy] : false,
    // A request that has arrived is served, with "Connection: close".
    return503OnClosing: false,
    loggerInstance: options.log,
    // Fastify's own request lines hold the URL, and so perhaps a key.
    logController: new LogController({ disableRequestLogging: true }),
    routerOptions: { ignoreTrailingSlash: true },
    frameworkErrors: (error: unknown, _request: unknown, reply: FastifyReply) => sendProblem(reply, error),
  });
  const app = await NestFactory.create<NestFastifyApplication>(
    ApiModule.serving(ledger, new ServerKeys(options), new Limits(options), options.metrics),
    adapter,
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Nest types its options as a class
    { logger: false, bodyParser: false, abortOnError: false },
  );

  const fastify = adapter.getInstance<FastifyInstance>();
  fastify.decorateRequest('admission', null);
  const streams = app.get(EventStreams);
  sendSecurityHeaders(fastify);
  options.metrics.watch(fastify, ledger, streams);
  parseBodies(fastify, uploadPaths);
  tagViews(fastify);
  logRequests(fastify);
  app.enableCors({
    origin: options.corsOrigins.includes('*') ? '*' : [...options.corsOrigins],
    methods: ['GET', 'POST', 'DELETE'],
    exposedHeaders: ['ETag', 'Ledger-Seq', 'Retry-After', 'Idempotent-Replayed', 'Content-Disposition'],
    maxAge: A_DAY_IN_SECONDS,
  });
  SwaggerModule.setup('docs', app, () => openApiDocument(operations) as OpenAPIObject, {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Campaign Ledger API',
    swaggerOptions: { docExpansion: 'none', validatorUrl: null },
  });

  await serveDashboard(fastify);
  await app.listen(options.port, options.host);
  const { port } = fastify.server.address() as AddressInfo;
  const host = ['0.0.0.0', '::'].includes(options.host) ? 'localhost' : options.host;
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${port}`,
    async close() {
      // A request in hand may yet open a stream, or finish and leave its connection open.
      const looking = setInterval(() => {
        streams.endAll();
        connections.closeIdle();
      }, CLOSING.lookEveryMs);
      const grace = setTimeout(() => fastify.server.closeAllConnections(), CLOSING.graceMs);
      await Promise.all([once(fastify.server.close(), 'close'), app.close()]);
      clearInterval(looking);
      clearTimeout(grace);
    },
  };
}

import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import type { Ledger } from '@ledger/ledger';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { type FastifyInstance, type FastifyReply, LogController } from 'fastify';
import type { Logger } from 'pino';
import { AdminKey } from './access/admin-key.js';
import { ApiModule, operations } from './api.module.js';
import { parseBodies } from './http/bodies.js';
import { tagViews } from './http/etags.js';
import { sendProblem } from './http/problem.js';
import { logRequests } from './http/request-log.js';
import { EventStreams } from './live/event-stream.js';
import { openApiDocument } from './openapi/document.js';

export interface ServerOptions {
  readonly host: string;
  readonly port: number;
  readonly adminKey: string;
  /** The origins that browsers may call from; `*` for any. */
  readonly corsOrigins: readonly string[];
  readonly log: Logger;
}

export interface Server {
  readonly url: string;
  /** Ends the streams, and waits for the requests in hand. */
  close(): Promise<void>;
}

const A_DAY_IN_SECONDS = 86_400;

export async function startServer(ledger: Ledger, options: ServerOptions): Promise<Server> {
  const adapter = new FastifyAdapter({
    loggerInstance: options.log,
    // Fastify's own request lines hold the URL, and so perhaps a key.
    logController: new LogController({ disableRequestLogging: true }),
    routerOptions: { ignoreTrailingSlash: true },
    frameworkErrors: (error: unknown, _request: unknown, reply: FastifyReply) => sendProblem(reply, error),
  });
  const app = await NestFactory.create<NestFastifyApplication>(
    ApiModule.serving(ledger, new AdminKey(options.adminKey)),
    adapter,
    { logger: false, bodyParser: false, abortOnError: false },
  );

  const fastify = adapter.getInstance<FastifyInstance>();
  fastify.decorateRequest('admission', null);
  parseBodies(
    fastify,
    operations.filter(({ upload }) => upload).map(({ path }) => path),
  );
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

  await app.listen(options.port, options.host);
  const { port } = fastify.server.address() as AddressInfo;
  const host = ['0.0.0.0', '::'].includes(options.host) ? 'localhost' : options.host;
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${port}`,
    async close() {
      app.get(EventStreams).endAll();
      await app.close();
    },
  };
}

import { type DynamicModule, Inject, Module, type OnModuleInit } from '@nestjs/common';
import { APP_FILTER, HttpAdapterHost } from '@nestjs/core';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';
import { parseBodies } from './bodies.js';
import { compressRulebook } from './compression.js';
import { Connections } from './connections.js';
import { tagViews } from './etags.js';
import { getFastify } from './fastify.js';
import { ProblemFilter } from './problem.js';
import { logRequests } from './request-log.js';
import { sendSecurityHeaders } from './security-headers.js';

const A_DAY_IN_SECONDS = 86_400;

/** What every route shares: body parsing, response headers, compression, the request log and the exception filter. */
@Module({ providers: [{ provide: APP_FILTER, useClass: ProblemFilter }] })
export class HttpModule implements OnModuleInit {
  /** The connections come from outside, since the HTTP server exists before any provider does. */
  static forRoot(connections: Connections): DynamicModule {
    return { module: HttpModule, providers: [{ provide: Connections, useValue: connections }] };
  }

  constructor(
    private readonly host: HttpAdapterHost,
    private readonly connections: Connections,
    @Inject(OPTIONS) private readonly options: ServerOptions,
  ) {}

  onModuleInit(): void {
    const fastify = getFastify(this.host);
    const { cors } = this.options;
    sendSecurityHeaders(fastify);
    parseBodies(fastify, this.connections);
    tagViews(fastify);
    compressRulebook(fastify);
    logRequests(fastify);
    this.host.httpAdapter.enableCors({
      origin: cors.includes('*') ? '*' : [...cors],
      methods: ['GET', 'POST', 'DELETE'],
      exposedHeaders: ['ETag', 'Ledger-Seq', 'Retry-After', 'Idempotent-Replayed', 'Content-Disposition'],
      maxAge: A_DAY_IN_SECONDS,
    });
  }
}

import type { RequestListener } from 'node:http';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { type FastifyReply, LogController } from 'fastify';
import type { ServerConfig } from '../config/config.module.js';
import type { Connections } from './connections.js';
import { sendProblem } from './problem.js';
import { refuseUnreadable } from './unreadable-requests.js';

function noSchemas(): never {
  throw new Error('No route may have a Fastify schema.');
}

export function createAdapter({ options, log }: ServerConfig, connections: Connections): FastifyAdapter {
  return new FastifyAdapter({
    serverFactory: (handle: RequestListener) => connections.serve(handle),
    clientErrorHandler: refuseUnreadable,
    trustProxy: options.trustProxy?.length ? [...options.trustProxy] : false,
    // A request that arrives while the server is stopping is served, with "Connection: close".
    return503OnClosing: false,
    loggerInstance: log,
    // Fastify's own request lines hold the URL, and so perhaps a key.
    logController: new LogController({ disableRequestLogging: true }),
    // Nothing here is Express middleware, and the layer that runs it costs every request.
    skipMiddie: true,
    // The validation pipe checks input, so Fastify need not load its own schema compilers.
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
    routerOptions: { ignoreTrailingSlash: true },
    frameworkErrors: (error: unknown, _request: unknown, reply: FastifyReply) => sendProblem(reply, error),
  });
}

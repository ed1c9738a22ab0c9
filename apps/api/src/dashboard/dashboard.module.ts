import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { getFastify } from '../http/fastify.js';

/** The dashboard stores keys, so it may load only its own files, call only this server, and never make HTML from text. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

/** Serves the built dashboard at `/`. */
@Module({})
export class DashboardModule implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost) {}

  onModuleInit(): void {
    void getFastify(this.host).register(fastifyStatic, {
      root: fileURLToPath(new URL('../../../dashboard', import.meta.url)),
      // Each file gets its own route, so that any other address still gets the API's 404.
      wildcard: false,
      decorateReply: false,
      cacheControl: false,
      setHeaders(reply, path) {
        const namedByContent = basename(dirname(path)) === 'assets';
        reply.headers({
          'content-security-policy': POLICY,
          'cache-control': namedByContent ? 'public, max-age=31536000, immutable' : 'no-cache',
        });
      },
    });
  }
}

import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { getFastify } from '../http/fastify.js';

/** Serves the typed client: as one ES module at `/client.js`, and as an npm package at `/client.tgz`. */
@Module({})
export class ClientModule implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost) {}

  onModuleInit(): void {
    void getFastify(this.host).register(fastifyStatic, {
      root: fileURLToPath(new URL('../../../../client', import.meta.url)),
      wildcard: false,
      decorateReply: false,
      cacheControl: false,
      // The code is public, so any origin may load it. `--cors` still says which may call the API.
      setHeaders(reply) {
        reply.headers({ 'access-control-allow-origin': '*', 'cache-control': 'no-cache' });
      },
    });
  }
}

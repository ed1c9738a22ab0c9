import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import fastifyStatic from '@fastify/static';
import { type DynamicModule, Module, type OnModuleInit, type Type } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { getFastify } from '../http/fastify.js';
import { DOCUMENTED, ReferenceController } from './reference.controller.js';

/** Serves the OpenAPI document at `/openapi.json`, and Swagger UI at `/docs`. */
@Module({ controllers: [ReferenceController] })
export class ReferenceModule implements OnModuleInit {
  static register(modules: (Type | DynamicModule)[]): DynamicModule {
    return { module: ReferenceModule, providers: [{ provide: DOCUMENTED, useValue: modules }] };
  }

  constructor(private readonly host: HttpAdapterHost) {}

  onModuleInit(): void {
    const root = dirname(createRequire(import.meta.url).resolve('swagger-ui-dist/package.json'));
    void getFastify(this.host).register(fastifyStatic, { root, prefix: '/docs/', decorateReply: false });
  }
}

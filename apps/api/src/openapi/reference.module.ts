import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { DOCUMENTED, ReferenceController } from './reference.controller.js';

/** Serves the OpenAPI document at `/openapi.json`, and Swagger UI at `/docs`. */
@Module({ controllers: [ReferenceController] })
export class ReferenceModule {
  static register(modules: (Type | DynamicModule)[]): DynamicModule {
    return { module: ReferenceModule, providers: [{ provide: DOCUMENTED, useValue: modules }] };
  }
}

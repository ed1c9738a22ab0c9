import { fieldsOf, type InputClass } from '@ledger/rulebook';
import { type DynamicModule, RequestMethod, type Type } from '@nestjs/common';
import {
  HTTP_CODE_METADATA,
  METHOD_METADATA,
  MODULE_METADATA,
  PATH_METADATA,
} from '@nestjs/common/constants.js';
import { Reflector } from '@nestjs/core';
import { type AccessLevel, requiredAccess } from '../auth/access.js';
import { UploadType } from '../http/bodies.js';
import { findInputClass } from '../http/validation.pipe.js';
import { Operation, type OperationOptions, Tag } from './operation.js';

/** All that a route's decorators say of it. */
export interface Route extends OperationOptions {
  readonly id: string;
  readonly method: string;
  readonly path: string;
  readonly status: number;
  readonly tag: string;
  readonly access: AccessLevel;
  readonly query: InputClass | undefined;
  readonly upload: string | undefined;
}

const reflector = new Reflector();

function describeRoute(controller: Type, name: string): Route | [] {
  const handler = Reflect.get(controller.prototype as object, name) as Type;
  const operation = reflector.get(Operation, handler) as OperationOptions | undefined;
  if (!operation) return [];
  const method = RequestMethod[reflector.get<RequestMethod>(METHOD_METADATA, handler)];
  const segments = [controller, handler].flatMap((target) =>
    reflector.get<string>(PATH_METADATA, target).split('/'),
  );
  const body = findInputClass('body', controller, name);
  const query = findInputClass('query', controller, name);
  return {
    id: name,
    method,
    path: `/${segments.filter(Boolean).join('/')}`,
    status: reflector.get<number | undefined>(HTTP_CODE_METADATA, handler) ?? (method === 'POST' ? 201 : 200),
    tag: reflector.getAllAndOverride(Tag, [handler, controller]),
    access: requiredAccess(reflector, [handler, controller]),
    query,
    ...(query && fieldsOf(query).has('format') && { produces: 'text/csv' }),
    body: body && (() => body),
    upload: reflector.get(UploadType, handler),
    ...operation,
  };
}

/** The documented routes of some modules, in order. It needs no running application. */
export function listRoutes(modules: readonly (Type | DynamicModule)[]): Route[] {
  return modules
    .flatMap((module) =>
      'module' in module
        ? (module.controllers ?? [])
        : reflector.get<Type[]>(MODULE_METADATA.CONTROLLERS, module),
    )
    .flatMap((controller) =>
      Object.getOwnPropertyNames(controller.prototype).flatMap((name) => describeRoute(controller, name)),
    );
}

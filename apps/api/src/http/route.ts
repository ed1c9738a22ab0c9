import type { InputClass } from '@ledger/rulebook';
import {
  applyDecorators,
  HttpCode,
  RequestMapping,
  RequestMethod,
  SetMetadata,
  type Type,
} from '@nestjs/common';
import type { z } from 'zod';

export const CAMPAIGN = '/v1/campaigns/:campaign';

/** `member` is a key of the campaign in the path. `any` is the admin key or any member's. `monitor` is the admin key or the metrics key. */
export type Access = 'none' | 'any' | 'admin' | 'member' | 'member-or-admin' | 'monitor';

/** A route, defined once for the router, the guard and the OpenAPI document. */
export interface Operation {
  readonly id: string;
  readonly method: 'GET' | 'POST' | 'DELETE';
  readonly path: string;
  readonly tag: string;
  readonly summary: string;
  readonly description?: string;
  readonly access: Access;
  readonly query?: InputClass;
  /** Request headers, each with what it is for. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: InputClass;
  /** The media type of a body that the route reads itself, as a stream. */
  readonly upload?: string;
  readonly response?: z.ZodType;
  /** The media type of a response that is not JSON. */
  readonly download?: string;
  /** When the route answers 204 in place of its response. */
  readonly emptyWhen?: string;
  /** Left out of the OpenAPI document. */
  readonly unlisted?: boolean;
}

const OPERATION = 'operation';

export function statusOf({ method }: Operation): number {
  return { GET: 200, POST: 201, DELETE: 204 }[method];
}

export function Route(operation: Operation): MethodDecorator {
  return applyDecorators(
    RequestMapping({ path: operation.path, method: RequestMethod[operation.method] }),
    HttpCode(statusOf(operation)),
    SetMetadata(OPERATION, operation),
  );
}

export function operationOf(handler: object): Operation | undefined {
  return Reflect.getMetadata(OPERATION, handler) as Operation | undefined;
}

export function operationsOf(controller: Type): Operation[] {
  return Object.values(Object.getOwnPropertyDescriptors(controller.prototype)).flatMap(
    ({ value }) => (typeof value === 'function' && operationOf(value as object)) || [],
  );
}

/** `trump.force-contact` gives `TrumpForceContact`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:[^a-zA-Z0-9]+|^)(.)/g, (_, letter: string) => letter.toUpperCase());
}

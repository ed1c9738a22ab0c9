import { hasRequiredField, type InputClass, readInput, readQuery } from '@ledger/rulebook';
import { type ArgumentMetadata, Injectable, type PipeTransform, type Type } from '@nestjs/common';
import { PARAMTYPES_METADATA, ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';

/** Most requests have no query, and each call of class-validator searches every class that it knows. */
function isValidEmptyQuery(type: InputClass, query: object): boolean {
  return Object.keys(query).length === 0 && !hasRequiredField(type);
}

/**
 * Cleans and validates each `@Query()` and `@Body()` by its parameter's class. Like Nest's own pipe, it passes over a
 * parameter that is typed `object`.
 */
@Injectable()
export class ValidationPipe implements PipeTransform {
  transform(value: unknown, { type, metatype = Object }: ArgumentMetadata): unknown {
    if (metatype === Object) return value;
    if (type !== 'query') return type === 'body' ? readInput(metatype, value) : value;
    const query = value as Record<string, unknown>;
    return isValidEmptyQuery(metatype, query) ? {} : readQuery(metatype, query);
  }
}

/** The class of a handler's `@Query()` or `@Body()` parameter, if it has one. */
export function findInputClass(
  part: 'query' | 'body',
  controller: Type,
  handler: string,
): InputClass | undefined {
  const kind = part === 'query' ? RouteParamtypes.QUERY : RouteParamtypes.BODY;
  const parameters = (Reflect.getMetadata(ROUTE_ARGS_METADATA, controller, handler) ?? {}) as object;
  const types = Reflect.getMetadata(
    PARAMTYPES_METADATA,
    controller.prototype as object,
    handler,
  ) as InputClass[];
  return types.find((_, index) => `${kind}:${index}` in parameters);
}

import { type InputClass, readInput, readQuery, resolveFields, Rulebook } from '@ledger/rulebook';
import {
  type ArgumentMetadata,
  createParamDecorator,
  type ExecutionContext,
  Injectable,
  type PipeTransform,
} from '@nestjs/common';
import { takesAs } from '../auth/reading-as.js';
import { requestOf } from './fastify.js';
import { operationOf, resolved } from './operation.js';

class NoFields {}

/**
 * Cleans and validates a query or a body, by the classes that the route names. Nest runs the pipes of a handler's
 * parameters side by side, so this one always starts with the query: a request with two faults then always gets the
 * same refusal.
 */
@Injectable()
export class ValidationPipe implements PipeTransform<ExecutionContext, object> {
  constructor(private readonly rulebook: Rulebook) {}

  transform(execution: ExecutionContext, { data: part }: ArgumentMetadata): object {
    const { caller, query, body } = requestOf(execution);
    const operation = operationOf(execution);
    const { query: queryClass = NoFields, body: bodyClass = NoFields, command } = operation;
    // Prometheus may be set up to add parameters of its own.
    if (caller?.kind === 'monitor') return {};
    // The guards have read these two.
    const isOwn = ([name]: [string, unknown]) =>
      name !== 'access_token' && !(name === 'as' && takesAs(operation));
    const validQuery = readQuery(
      queryClass,
      Object.fromEntries(Object.entries(query as object).filter(isOwn)),
    );
    if (part === 'query') {
      if (caller?.kind !== 'member') return validQuery;
      const { state } = caller.campaign.projection.head;
      return resolveFields(queryClass, validQuery, this.rulebook.aliasesFor(state, caller.viewer));
    }
    // A guard would refuse the role too early: released programs get a bad query's 400 before this 403.
    if (command && caller?.kind === 'member') this.rulebook.checkMaySend(command, caller.viewer);
    return readInput(resolved<InputClass>(bodyClass, this.rulebook), body);
  }
}

const requestPart = createParamDecorator<'query' | 'body'>((_, execution) => execution);

/** A handler's parameter for the query string, validated by the route's `query` class. */
export const ValidQuery = (): ParameterDecorator => requestPart('query', ValidationPipe);

/** A handler's parameter for the JSON body, validated by the route's `body` class. */
export const ValidBody = (): ParameterDecorator => requestPart('body', ValidationPipe);

import { readQuery } from '@ledger/rulebook';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { getRequest } from './fastify.js';
import { findInputClass } from './validation.pipe.js';

class NoFields {}

/**
 * Refuses a query string on a route that has no `@Query()`, where no pipe would see it. Health checks and Prometheus may
 * add parameters of their own, so it looks only at requests from a member or the admin.
 */
@Injectable()
export class StrayQueryGuard implements CanActivate {
  canActivate(execution: ExecutionContext): boolean {
    const { caller, query } = getRequest(execution);
    if (!caller || caller.kind === 'monitor' || Object.keys(query).length === 0) return true;
    if (!findInputClass('query', execution.getClass(), execution.getHandler().name))
      readQuery(NoFields, query);
    return true;
  }
}

import { rulesMissing } from '@ledger/rulebook';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { getRequest } from '../http/fastify.js';

/** Opens a route to a campaign whose game is missing. It may pass entries on, and must neither show a view nor write. */
export const EvenIfRulesMissing = Reflector.createDecorator<undefined, true>({ transform: () => true });

/** Names a campaign's missing game before its own commands and routes could be called unknown, or its house rules invalid. */
@Injectable()
export class MissingRulesGuard implements CanActivate {
  constructor(private readonly reflector: Reflector) {}

  canActivate(execution: ExecutionContext): boolean {
    const missing = getRequest(execution).campaignContext?.campaign.aggregate.missingRules ?? [];
    if (missing.length === 0 || this.reflector.get<boolean>(EvenIfRulesMissing.KEY, execution.getHandler()))
      return true;
    throw rulesMissing(missing);
  }
}

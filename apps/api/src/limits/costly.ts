import { readQuery } from '@ledger/rulebook';
import {
  applyDecorators,
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  UseInterceptors,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { from, lastValueFrom, type Observable } from 'rxjs';
import type { CampaignContext } from '../auth/campaign-context.js';
import { type Request, getRequest } from '../http/fastify.js';
import { FormatQuery } from '../http/queries.js';
import { CostlyWork, type Cost } from './costly-work.js';

type CostRule = Cost | ((request: Request, context: CampaignContext) => Cost | undefined);

const CostOfRoute = Reflector.createDecorator<CostRule>();

const asksForCsv = ({ query: { format } }: Request) =>
  format !== undefined && readQuery(FormatQuery, { format }).format === 'csv';

@Injectable()
class CostlyInterceptor implements NestInterceptor {
  constructor(
    private readonly reflector: Reflector,
    private readonly costlyWork: CostlyWork,
  ) {}

  intercept(execution: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = getRequest(execution);
    const context = request.campaignContext;
    const rule = this.reflector.get(CostOfRoute, execution.getHandler());
    const ruled = typeof rule === 'function' ? context && rule(request, context) : rule;
    const cost = ruled === 'list' && asksForCsv(request) ? 'download' : ruled;
    if (!context || !cost) return next.handle();
    return from(this.costlyWork.run(cost, context, () => lastValueFrom(next.handle())));
  }
}

/**
 * Makes a campaign's route wait for a slot. A function chooses the cost for each request, before any pipe has validated
 * it. A `list` as CSV is a `download`. Long work should stop when `CampaignContext.closed` aborts.
 */
export const Costly = (rule: CostRule) =>
  applyDecorators(CostOfRoute(rule), UseInterceptors(CostlyInterceptor));

import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { holderOf } from '../auth/caller.js';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';
import { getRequest } from '../http/fastify.js';
import { RateLimit } from '../http/rate-limit.js';

/**
 * Limits each caller's requests. A member's keys to a campaign and to its forks share one limit. The guard runs
 * after authentication, so made-up keys take no memory.
 */
@Injectable()
export class RateLimitGuard implements CanActivate {
  private readonly requests: RateLimit;

  constructor(@Inject(OPTIONS) { rateLimit }: ServerOptions) {
    this.requests = new RateLimit({
      amount: rateLimit,
      code: 'rate-limited',
      cause: `You are over your limit of ${rateLimit} requests a minute.`,
    });
  }

  canActivate(execution: ExecutionContext): boolean {
    const { caller } = getRequest(execution);
    if (caller)
      this.requests.take(
        caller.kind === 'member' ? `${caller.origin} ${holderOf(caller.viewer)}` : caller.kind,
      );
    return true;
  }
}

import { Refusal } from '@ledger/rulebook';
import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { holderOf } from '../auth/caller.js';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';
import { onceClosed, getReply, getRequest } from '../http/fastify.js';

const RETRY_SECONDS = 5;

/** Limits the streams that each member has open, by all their keys. A stream counts until its response closes. */
@Injectable()
export class StreamLimitGuard implements CanActivate {
  private readonly openByHolder = new Map<string, number>();

  constructor(@Inject(OPTIONS) private readonly options: ServerOptions) {}

  canActivate(execution: ExecutionContext): boolean {
    const { maxStreams } = this.options;
    const { caller } = getRequest(execution);
    if (maxStreams === 0 || !caller) return true;
    const holder = caller.kind === 'member' ? `${caller.campaignId} ${holderOf(caller.viewer)}` : caller.kind;
    const open = this.openByHolder.get(holder) ?? 0;
    if (open >= maxStreams) {
      const detail = `You are at your limit of ${maxStreams} open streams. Close one first.`;
      throw new Refusal('too-fast', 'too-many-streams', detail, { retryAfter: RETRY_SECONDS });
    }
    this.openByHolder.set(holder, open + 1);
    onceClosed(getReply(execution), () => this.release(holder));
    return true;
  }

  private release(holder: string): void {
    const left = (this.openByHolder.get(holder) ?? 1) - 1;
    if (left > 0) this.openByHolder.set(holder, left);
    else this.openByHolder.delete(holder);
  }
}

import { Inject, Injectable } from '@nestjs/common';
import { holderOf, onlyReads } from '../auth/caller.js';
import type { CampaignContext } from '../auth/campaign-context.js';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';
import { resolveLimits } from '../config/options.js';
import { onceClosed } from '../http/fastify.js';
import { RateLimit } from '../http/rate-limit.js';
import { Limiter } from './limiter.js';

/**
 * How many requests of each kind may run at once. Kinds are counted apart, so that a list never waits for a
 * verification, nor an undo for a slow download.
 */
const CONCURRENCY = {
  /** One page of a list, which is up to about a megabyte in memory until its reader has taken it. */
  list: { member: 4, campaign: 12, server: 64 },
  /** A file that is made as its reader takes it. */
  download: { member: 4, campaign: 12, server: 64 },
  /** A file that is read as its sender uploads it. A campaign takes one at a time, so each sees what the last added. */
  upload: { member: 1, campaign: 1, server: 3 },
  /** An answer that is worked out whole from much of a history, and then sent. */
  computation: { member: 4, campaign: 12, server: 64 },
  /** The part of a computation before it is sent, which may use tens of megabytes. A slow client cannot prolong it. */
  computing: { member: 2, campaign: 2, server: 4 },
};

export type Cost = Exclude<keyof typeof CONCURRENCY, 'computing'>;

/** A campaign's GMs are counted apart from its other members, and from their own keys that only read, so that no observer or link can keep them from an undo or an export. */
const campaignGroup = ({ origin, viewer }: CampaignContext) =>
  viewer.role === 'gm' && !onlyReads(viewer) ? `${origin} gm` : origin;

/** Bounds the server's memory, however many requests arrive at once. Routes use it through `@Costly`. */
@Injectable()
export class CostlyWork {
  private readonly limiter = new Limiter();
  private readonly rateLimit: RateLimit;

  constructor(@Inject(OPTIONS) options: ServerOptions) {
    const { costlyLimit } = resolveLimits(options);
    this.rateLimit = new RateLimit({
      amount: costlyLimit,
      code: 'too-many-costly-requests',
      cause: `This campaign is over its limit of ${costlyLimit} requests a minute that read much of its history.`,
    });
  }

  /** Runs a handler once a slot is free. The slot stays taken until the handler is done and the response has closed. */
  async run<T>(cost: Cost, context: CampaignContext, handler: () => Promise<T>): Promise<T> {
    if (cost !== 'list' && context.viewer.role !== 'admin') this.rateLimit.take(campaignGroup(context));
    const release = await this.acquire(cost, context);
    try {
      const releaseComputing = cost === 'computation' ? await this.acquire('computing', context) : undefined;
      return await handler().finally(releaseComputing);
    } finally {
      onceClosed(context.reply, release);
    }
  }

  private acquire(kind: keyof typeof CONCURRENCY, context: CampaignContext) {
    const { member, campaign, server } = CONCURRENCY[kind];
    const limits = [
      { key: `${kind} member ${context.origin} ${holderOf(context.viewer)}`, size: member },
      { key: `${kind} campaign ${campaignGroup(context)}`, size: campaign },
      { key: kind, size: server },
    ];
    return this.limiter.acquire(limits, context.closed);
  }
}

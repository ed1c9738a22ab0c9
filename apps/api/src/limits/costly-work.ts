import { Inject, Injectable } from '@nestjs/common';
import type { CampaignContext } from '../auth/campaign-context.js';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';
import { limitsOf } from '../config/options.js';
import { onceClosed } from '../http/fastify.js';
import { MINUTE_MS, RateLimit } from '../http/rate-limit.js';
import { Limiter } from './limiter.js';

/**
 * How many requests may have a turn at once. Each cost is counted apart, so that a list never waits for a verification,
 * nor an undo for a slow download.
 */
const TURNS = {
  /** One page of a list, which is up to about a megabyte in memory until its reader has taken it. */
  list: { member: 4, campaign: 12, server: 64 },
  /** A file that is made as its reader takes it. */
  download: { member: 4, campaign: 12, server: 64 },
  /** A file that is read at its sender's pace. The next one must see what it added. */
  upload: { member: 1, campaign: 1, server: 3 },
  /** An answer that is worked out whole from much of a history, and then sent. */
  computation: { member: 4, campaign: 12, server: 64 },
  /** A computation's second turn, while it may use tens of megabytes. No slow reader can prolong it. */
  computing: { member: 2, campaign: 2, server: 4 },
};

export type Cost = Exclude<keyof typeof TURNS, 'computing'>;

/** A campaign's GMs are counted apart from its other members, so that no observer can keep them from an undo or an export. */
const groupOf = ({ origin, viewer }: CampaignContext) => (viewer.role === 'gm' ? `${origin} gm` : origin);

/** Bounds the server's memory, however many requests arrive at once. Routes use it through `@Costly`. */
@Injectable()
export class CostlyWork {
  private readonly limiter = new Limiter();
  private readonly rateLimit: RateLimit;

  constructor(@Inject(OPTIONS) options: ServerOptions) {
    const { costlyLimit } = limitsOf(options);
    this.rateLimit = new RateLimit({
      amount: costlyLimit,
      windowMs: MINUTE_MS,
      code: 'too-many-costly-requests',
      cause: `This campaign is over its limit of ${costlyLimit} requests a minute that read much of its history.`,
    });
  }

  /** Runs a handler in its turn, which lasts until the handler is done and the response has closed. */
  async run<T>(cost: Cost, context: CampaignContext, handler: () => Promise<T>): Promise<T> {
    if (cost !== 'list' && context.viewer.role !== 'admin') this.rateLimit.take(groupOf(context));
    const release = await this.waitForTurn(cost, context);
    try {
      const releaseComputing =
        cost === 'computation' ? await this.waitForTurn('computing', context) : undefined;
      return await handler().finally(releaseComputing);
    } finally {
      onceClosed(context.reply, release);
    }
  }

  private waitForTurn(kind: keyof typeof TURNS, context: CampaignContext) {
    const { member, campaign, server } = TURNS[kind];
    const limits = [
      { key: `${kind} member ${context.origin} ${context.viewer.id}`, size: member },
      { key: `${kind} campaign ${groupOf(context)}`, size: campaign },
      { key: kind, size: server },
    ];
    return this.limiter.acquire(limits, context.closed);
  }
}

import { type Reader } from '@ledger/ledger';
import { Inject, Injectable } from '@nestjs/common';
import type { CampaignContext } from '../auth/campaign-context.js';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';
import { resolveLimits } from '../config/options.js';
import { RateLimit } from '../http/rate-limit.js';

const MEGABYTE = 1_000_000;
const DAY_MS = 24 * 60 * 60_000;

async function bytesUpTo(reader: Reader): Promise<number> {
  let bytes = 0;
  for await (const entry of reader.entries({ after: 0, upTo: reader.position }))
    bytes += Buffer.byteLength(JSON.stringify(entry));
  return bytes;
}

/** Limits how much history a campaign and its forks may copy in a day. */
@Injectable()
export class ForkLimit {
  private readonly rateLimit: RateLimit;

  constructor(@Inject(OPTIONS) options: ServerOptions) {
    const { forkLimit } = resolveLimits(options);
    this.rateLimit = new RateLimit({
      amount: forkLimit * MEGABYTE,
      windowMs: DAY_MS,
      code: 'too-many-forks',
      cause: `This campaign and its forks have reached their limit of ${forkLimit} MB of forks a day.`,
    });
  }

  /** Counts a fork at the reader's position. Each counts as a megabyte at least, which also limits their number. */
  async take({ origin }: CampaignContext, reader: Reader): Promise<void> {
    if (this.rateLimit.isUnlimited) return;
    this.rateLimit.check(origin);
    this.rateLimit.take(origin, Math.max(MEGABYTE, await bytesUpTo(reader)));
  }
}

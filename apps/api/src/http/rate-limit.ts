import { Refusal, type RefusalCode } from '@ledger/rulebook';
import { LRUCache } from 'lru-cache';

interface RateLimitOptions {
  /** How much each holder may spend in a window. 0 is no limit. */
  readonly amount: number;
  /** A minute by default. */
  readonly windowMs?: number;
  /** The refusal's code, and its first sentence. */
  readonly code: RefusalCode;
  readonly cause: string;
}

/**
 * A fixed-window rate limit. Each holder (a key, an address or a campaign) has a window that starts when it first
 * spends. Windows are timed by the monotonic clock, so setting the system's clock changes none.
 * `@fastify/rate-limit` goes by the wall clock, and counts only requests, where a fork counts bytes.
 */
export class RateLimit {
  private readonly windows: LRUCache<string, { spent: number }>;

  constructor(private readonly options: RateLimitOptions) {
    this.windows = new LRUCache({ ttl: options.windowMs ?? 60_000, ttlAutopurge: true, ttlResolution: 0 });
  }

  get isUnlimited(): boolean {
    return this.options.amount === 0;
  }

  /** Refuses a holder who has nothing left. */
  check(holder: string): void {
    const { amount, code, cause } = this.options;
    if (this.isUnlimited || (this.windows.get(holder)?.spent ?? 0) < amount) return;
    const retryAfter = Math.max(1, Math.ceil(this.windows.getRemainingTTL(holder) / 1000));
    throw new Refusal('too-fast', code, `${cause} Try again in ${retryAfter} s.`, { retryAfter });
  }

  /**
   * Counts a use, or refuses a holder who has nothing left. A use may cost more than is left, so that even one larger
   * than the whole limit can be made.
   */
  take(holder: string, cost = 1): void {
    if (this.isUnlimited) return;
    this.check(holder);
    const window = this.windows.get(holder);
    if (window) window.spent += cost;
    else this.windows.set(holder, { spent: cost });
  }
}

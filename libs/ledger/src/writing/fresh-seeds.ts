import type { SeedKind } from '@ledger/rulebook';
import type { EventStore } from '@ledger/store';

/** No restore takes less, so a busy campaign need not ask the store before every append. */
const TRUSTED_FOR_MS = 20;

/**
 * Which of a campaign's live seeds this server knows that nobody has seen.
 *
 * A restore brings back seeds that the lost entries revealed, and leaves no sign of itself in the ledger. So a seed
 * counts as fresh only if this server has itself replaced one of its kind, since the store's epoch last changed.
 */
export class FreshSeeds {
  private kinds: ReadonlySet<SeedKind> = new Set();
  private epoch: string | undefined;
  private askedAt = -Infinity;

  constructor(private readonly store: EventStore) {}

  async now(): Promise<ReadonlySet<SeedKind>> {
    // The monotonic clock may stand still while a machine sleeps. A step of this one, either way, only costs a question.
    const now = Date.now();
    if (Math.abs(now - this.askedAt) < TRUSTED_FOR_MS) return this.kinds;
    const epoch = await this.store.epoch();
    if (epoch !== this.epoch) this.kinds = new Set();
    [this.epoch, this.askedAt] = [epoch, now];
    return this.kinds;
  }

  /** Takes note of an append of this server's, after which these kinds are fresh. */
  appended(kinds: ReadonlySet<SeedKind>): void {
    this.kinds = kinds;
  }
}

import type { SeedKind } from '@ledger/rulebook';
import type { EventStore } from '@ledger/store';

/**
 * Which of a campaign's live seeds this server knows that nobody has seen.
 *
 * A restore brings back seeds that the lost entries revealed, and leaves no sign of itself in the ledger. So a seed
 * counts as fresh only if this server has itself replaced one of its kind, since the store's epoch last changed.
 */
export class FreshSeeds {
  private kinds: ReadonlySet<SeedKind> = new Set();
  private epoch: string | undefined;

  constructor(private readonly store: EventStore) {}

  async now(): Promise<ReadonlySet<SeedKind>> {
    const epoch = await this.store.epoch();
    if (epoch !== this.epoch) this.kinds = new Set();
    this.epoch = epoch;
    return this.kinds;
  }

  /** Takes note of an append of this server's, after which these kinds are fresh. */
  appended(kinds: ReadonlySet<SeedKind>): void {
    this.kinds = kinds;
  }
}

import type { SeedKind } from '@ledger/rulebook';
import type { EventStore } from '@ledger/store';
import type { Projection } from '../projection/projection.js';

/** News of appends is gathered for this long, since most of it is of this server's own. */
const GATHER_MS = 25;

/** A campaign that this server has not written to for this long is no longer followed. */
const IDLE_MS = 60 * 60 * 1000;

/**
 * Which of a campaign's live seeds this server knows that nobody has seen.
 *
 * A restore brings back seeds that the lost entries revealed, and leaves no sign of itself. So a seed counts as fresh
 * only if this server replaced one of its kind, and has followed the stream ever since without a break. Had another
 * server revealed the seed, this one would have that entry, and could append to no history that lacks it.
 */
export class FreshSeeds {
  kinds: ReadonlySet<SeedKind> = new Set();

  private following: { readonly stop: () => void; readonly idle: NodeJS.Timeout } | undefined;
  private gathering: NodeJS.Timeout | undefined;

  constructor(
    private readonly store: EventStore,
    private readonly projection: Projection,
  ) {}

  /** Takes note of an append of this server's, after which these kinds are fresh. */
  appended(kinds: ReadonlySet<SeedKind>): void {
    if (kinds.size === 0) return;
    this.kinds = kinds;
    this.following ??= {
      stop: this.store.follow(this.projection.log.stream, () => this.catchUpSoon()),
      idle: setTimeout(() => this.forget(), IDLE_MS).unref(),
    };
    this.following.idle.refresh();
  }

  /** For whenever this server may miss an entry. */
  forget(): void {
    this.kinds = new Set();
    this.following?.stop();
    clearTimeout(this.following?.idle);
    clearTimeout(this.gathering);
    this.following = this.gathering = undefined;
  }

  private catchUpSoon(): void {
    this.gathering ??= setTimeout(() => {
      this.gathering = undefined;
      this.catchUp().catch(() => this.forget());
    }, GATHER_MS).unref();
  }

  private async catchUp(): Promise<void> {
    await this.projection.refresh();
    this.projection.checkReadable();
  }
}

import type { Database } from './database.js';

const QUIET_MS = 10;
const LONGEST_WAIT_MS = 1000;

/**
 * Moves commits from the `-wal` file into the store's own, and empties it, as soon as the writing pauses. People copy
 * and replace that one file, and know nothing of the other. A commit is durable without this.
 */
export class Checkpoints {
  private timer: NodeJS.Timeout | undefined;
  private dueSince: number | undefined;

  constructor(private readonly db: Database) {}

  noteWrite(): void {
    this.dueSince ??= performance.now();
    if (!this.timer || performance.now() - this.dueSince < LONGEST_WAIT_MS) this.runAfter(QUIET_MS);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private runAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = this.dueSince = undefined;
      if (!this.tryNow()) this.runAfter(LONGEST_WAIT_MS);
    }, ms).unref();
  }

  /** It fails while the disk is full, and while another connection writes or reads an earlier version. */
  private tryNow(): boolean {
    try {
      return this.db.value('PRAGMA wal_checkpoint(TRUNCATE)') === 0;
    } catch {
      return false;
    }
  }
}

import { performance } from 'node:perf_hooks';
import type { Database } from './database.js';

const PAUSE_MS = 10;
const LONGEST_WAIT_MS = 1000;

/** How long the event loop has had nothing to do, in all. */
const idleTime = () => performance.nodeTiming.idleTime;

/**
 * Moves commits from the `-wal` file into the store's own, and empties it, as soon as the writing pauses. People copy
 * and replace that one file, and know nothing of the other. A commit is durable without this, and while there is no
 * pause SQLite makes checkpoints of its own.
 */
export class Checkpoints {
  private timer: NodeJS.Timeout | undefined;
  private lastWrite = { at: 0, idleTime: 0 };

  constructor(private readonly db: Database) {}

  noteWrite(): void {
    this.lastWrite = { at: performance.now(), idleTime: idleTime() };
    this.tryAfter(PAUSE_MS);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private tryAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (!this.hasPaused()) this.tryAfter(PAUSE_MS);
      else if (!this.checkpoint()) this.tryAfter(LONGEST_WAIT_MS);
    }, ms).unref();
  }

  /** Time that goes on deciding the next commands is no pause. */
  private hasPaused(): boolean {
    const { lastWrite } = this;
    return (
      idleTime() - lastWrite.idleTime >= PAUSE_MS / 2 || performance.now() - lastWrite.at >= LONGEST_WAIT_MS
    );
  }

  /** It fails while the disk is full, and while another connection writes or reads an earlier version. */
  private checkpoint(): boolean {
    try {
      return this.db.value('PRAGMA wal_checkpoint(TRUNCATE)') === 0;
    } catch {
      return false;
    }
  }
}

import type { Append } from './arguments.js';
import { StoreUnavailable, WrongRevision } from './errors.js';
import { gather } from './gather.js';
import { describeError } from './reasons.js';

/** Writes the appends in order in one transaction, and returns whether each is now in its stream. */
export type Commit = (appends: readonly Append[]) => Promise<readonly boolean[]>;

interface Waiting {
  readonly append: Append;
  readonly resolve: () => void;
  readonly reject: (reason: unknown) => void;
}

const MAX_GROUP_BYTES = 4 * 1024 * 1024;
const MAX_GROUP_APPENDS = 1000;

/** Lets the appends that arrive together, and those that arrive during a commit, share one fsync. */
export class GroupCommit {
  private readonly waiting: Waiting[] = [];
  private draining = false;

  constructor(private readonly commit: Commit) {}

  add(append: Append): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ append, resolve, reject });
      if (!this.draining) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.draining = true;
    do {
      await gather(this.waiting);
      await this.answer(this.nextGroup());
    } while (this.waiting.length > 0);
    this.draining = false;
  }

  private nextGroup(): Waiting[] {
    let count = 0;
    let bytes = 0;
    for (const { append } of this.waiting) {
      bytes += append.bytes;
      if (bytes > MAX_GROUP_BYTES || count === MAX_GROUP_APPENDS) break;
      count++;
    }
    return this.waiting.splice(0, count);
  }

  private async answer(group: readonly Waiting[]): Promise<void> {
    try {
      const appended = await this.commit(group.map(({ append }) => append));
      group.forEach(({ append, resolve, reject }, index) => {
        if (appended[index]) resolve();
        else reject(new WrongRevision(append.stream, append.expectedRevision));
      });
    } catch (error) {
      for (const { reject } of group) reject(error);
      // Otherwise a long queue behind a dead store would wait out one time-out per group.
      const unsent = new StoreUnavailable(
        `An append was not sent, as the one before it failed. ${describeError(error)}.`,
      );
      for (const { reject } of this.waiting.splice(0)) reject(unsent);
    }
  }
}

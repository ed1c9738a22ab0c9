import { randomBytes } from 'node:crypto';
import { OutcomeUnknown, StoreUnavailable, WrongRevision } from './errors.js';
import { type EventStore, newRecord, NO_STREAM } from './event-store.js';

const STREAM = 'health';

/** Some pages' worth, which cannot be compressed. A small record might fit where no command does. */
const TRIAL_BYTES = 12 * 1024;

/**
 * Knows whether a store takes appends, since one that is full can still be read. After a failure it tries one of its
 * own: a server that is reported unhealthy is sent no more commands, and so would never learn that there is room again.
 */
export class WriteCheck {
  private isFailing = false;
  private trying: Promise<void> | undefined;

  constructor(private readonly store: Pick<EventStore, 'append' | 'readLast' | 'truncate'>) {}

  async note(append: Promise<void>): Promise<void> {
    try {
      await append;
      this.isFailing = false;
    } catch (error) {
      if (error instanceof StoreUnavailable || error instanceof OutcomeUnknown) this.isFailing = true;
      throw error;
    }
  }

  /** @throws StoreUnavailable */
  async check(): Promise<void> {
    if (this.isFailing) await (this.trying ??= this.tryAppend().finally(() => (this.trying = undefined)));
  }

  private async tryAppend(): Promise<void> {
    const { store } = this;
    const revision = (await store.readLast(STREAM))?.revision ?? NO_STREAM;
    const record = newRecord('health.checked', { padding: randomBytes(TRIAL_BYTES).toString('base64') });
    await store.append(STREAM, revision, [record]).catch((cause: unknown) => {
      // Another server has just made the same trial.
      if (cause instanceof WrongRevision) return;
      throw cause instanceof OutcomeUnknown ? new StoreUnavailable(cause.message, { cause }) : cause;
    });
    await store.truncate(STREAM, revision + 1);
  }
}

type Release = () => void;

/** At most `size` jobs that name the same `key` run at once. */
export interface Limit {
  readonly key: string;
  readonly size: number;
}

interface Semaphore {
  running: number;
  /** In order of arrival. */
  readonly waiting: Set<() => void>;
}

/** Limits how many jobs run at once, with a semaphore for each key in use. */
export class Limiter {
  private readonly semaphores = new Map<string, Semaphore>();

  /**
   * Waits for a slot under each limit, in order. With the narrowest limit first, few of one caller's jobs stand ahead
   * of anyone else's. If the signal aborts first, it gives up every slot and rejects with the signal's reason.
   */
  async acquire(limits: readonly Limit[], signal: AbortSignal): Promise<Release> {
    const slots: Release[] = [];
    const release = () => slots.splice(0).forEach((releaseSlot) => releaseSlot());
    try {
      for (const limit of limits) slots.unshift(await this.acquireOne(limit, signal));
    } catch (error) {
      release();
      throw error;
    }
    return release;
  }

  private async acquireOne({ key, size }: Limit, signal: AbortSignal): Promise<Release> {
    signal.throwIfAborted();
    const semaphore = this.semaphores.get(key) ?? { running: 0, waiting: new Set() };
    this.semaphores.set(key, semaphore);
    if (semaphore.running < size) semaphore.running++;
    else await this.wait(semaphore, signal);
    return () => {
      const [next] = semaphore.waiting;
      if (next) next();
      else if (--semaphore.running === 0) this.semaphores.delete(key);
    };
  }

  private wait({ waiting }: Semaphore, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const giveUp = () => {
        waiting.delete(proceed);
        reject(signal.reason as Error);
      };
      const proceed = () => {
        waiting.delete(proceed);
        signal.removeEventListener('abort', giveUp);
        resolve();
      };
      waiting.add(proceed);
      signal.addEventListener('abort', giveUp, { once: true });
    });
  }
}

/** Runs asynchronous jobs one at a time, in the order given. */
export class Lock {
  private last: Promise<unknown> = Promise.resolve();

  run<T>(job: () => Promise<T>): Promise<T> {
    const done = this.last.then(job);
    this.last = done.catch(() => undefined);
    return done;
  }
}

/** A lock for each key, kept only while it is in use. */
export class KeyedLock {
  private readonly locks = new Map<string, { readonly lock: Lock; users: number }>();

  async run<T>(key: string, job: () => Promise<T>): Promise<T> {
    const shared = this.locks.get(key) ?? { lock: new Lock(), users: 0 };
    this.locks.set(key, shared);
    shared.users++;
    try {
      return await shared.lock.run(job);
    } finally {
      if (--shared.users === 0) this.locks.delete(key);
    }
  }
}

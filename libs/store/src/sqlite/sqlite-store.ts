import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite, { type Database } from 'better-sqlite3';
import { checkAppend, checkRead } from '../arguments.js';
import { OutcomeUnknown, StoreUnavailable } from '../errors.js';
import type { EventStore, NewRecord, StoredRecord } from '../event-store.js';
import { Followers } from '../followers.js';
import { GroupCommit } from '../group-commit.js';
import { CLOSED, reasonOf } from '../reasons.js';
import { migrate } from './schema.js';
import { Tables } from './tables.js';

const LOCK_WAIT_MS = 5000;
const POLL_MS = 25;

export async function openSqlite(path: string): Promise<EventStore> {
  if (path !== ':memory:') createPrivately(path);
  // SQLite's own wait for a lock would stop the event loop, so `whenUnlocked` does the waiting.
  const db = new Sqlite(path, { timeout: 0 });
  try {
    return await whenUnlocked(() => {
      migrate(db);
      return new SqliteStore(db);
    });
  } catch (error) {
    db.close();
    throw error;
  }
}

/** The file holds secrets and the next dice seeds. SQLite gives its side files the same permissions. */
function createPrivately(path: string): void {
  // Closing any descriptor of a file drops this process's locks on it, so an existing one is left alone.
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, 'a', 0o600));
}

async function whenUnlocked<T>(work: () => T): Promise<T> {
  let deadline: number | undefined;
  for (;;) {
    try {
      return work();
    } catch (error) {
      const locked = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
      deadline ??= performance.now() + LOCK_WAIT_MS;
      if (!locked || performance.now() > deadline) throw error;
    }
    await sleep(1);
  }
}

class SqliteStore implements EventStore {
  private readonly tables: Tables;
  private readonly followers = new Followers(() => this.poll());
  private readonly commits = new GroupCommit((appends) => this.attempt(() => this.tables.write(appends)));
  private closed = false;

  constructor(private readonly db: Database) {
    this.tables = new Tables(db);
  }

  async append(stream: string, expectedRevision: number, records: readonly NewRecord[]): Promise<void> {
    if (this.closed) throw new StoreUnavailable(CLOSED);
    await this.commits.add(checkAppend(stream, expectedRevision, records));
    this.followers.tell(stream);
  }

  async read(stream: string, fromRevision: number, limit: number): Promise<StoredRecord[]> {
    checkRead(stream, fromRevision, limit);
    return this.attempt(() => this.tables.read(stream, fromRevision, limit));
  }

  follow(stream: string, onGrowth: () => void): () => void {
    return this.followers.add(stream, onGrowth);
  }

  async ping(): Promise<void> {
    await this.attempt(() => this.tables.lastPosition());
  }

  async close(): Promise<void> {
    this.closed = true;
    this.followers.close();
    await this.commits.settled();
    this.db.close();
  }

  private async attempt<T>(work: () => T): Promise<T> {
    try {
      return await whenUnlocked(work);
    } catch (cause) {
      if (cause instanceof OutcomeUnknown) throw cause;
      throw new StoreUnavailable(`SQLite is unavailable: ${reasonOf(cause)}.`, { cause });
    }
  }

  /** Finds other processes' appends. While nothing is written, a poll is one look-up of the last row. */
  private poll(): { stop(): void } {
    let seen: number | undefined;
    const look = (): void => {
      try {
        const last = this.tables.lastPosition();
        if (seen === undefined) this.followers.tellAll();
        else if (last > seen)
          for (const stream of this.tables.streamsGrownSince(seen)) this.followers.tell(stream);
        seen = last;
      } catch {
        // `seen` has not moved, so the next look covers this one.
      }
    };
    look();
    const timer = setInterval(look, POLL_MS).unref();
    return { stop: () => clearInterval(timer) };
  }
}

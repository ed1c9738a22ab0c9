import { closeSync, existsSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Database, isLocked, isSqliteError, removeDatabase, retryWhileLocked } from '@ledger/store';
import { KeyedLock } from '../concurrency/lock.js';

/** What a campaign's database is called while it is attached. Only statements that create a table need to say it. */
export const SCHEMA = 'campaign';

/** SQLite's name for a temporary database, which spills into a file that no other program can open. */
const TEMPORARY = '';

const EXTENSION = '.db';
const MOST_IDLE = 32;

/** A file that fails is made anew, in case it was damaged. If the new one fails too, the disk is at fault. */
const FILES_TRIED = 2;

export type Warn = (error: unknown, message: string) => void;

/**
 * The databases that hold projections: a SQLite file for each campaign, so that removing the file leaves no trace of
 * it. Files are attached to a few lasting connections, since the driver lets go of a closed connection's file only when
 * it is garbage collected.
 */
export class DatabasePool {
  private readonly locks = new KeyedLock();
  /** By stream, the least recently used first. */
  private readonly idle = new Map<string, Database>();
  private readonly detached: Database[] = [];
  private readonly failures = new Map<string, number>();

  /** With no folder, every database is temporary. */
  constructor(
    private readonly folder: string | undefined,
    private readonly warn: Warn,
  ) {}

  /**
   * Runs work that has a campaign's database to itself. A file that turns out to be damaged, or on a full disk, is
   * removed, and the work runs again. After a second failure that campaign has a temporary database until a restart.
   */
  use<T>(stream: string, work: (db: Database) => Promise<T>): Promise<T> {
    return this.locks.run(stream, async () => {
      for (;;) {
        try {
          return await this.withDatabase(stream, work);
        } catch (error) {
          if (!isSqliteError(error) || isLocked(error) || this.isTemporary(stream)) throw error;
          this.warn(error, `the projections of ${stream} have failed, and are being rebuilt`);
          this.failures.set(stream, (this.failures.get(stream) ?? 0) + 1);
          this.remove(stream);
          // A statement that has failed in mid-iteration reports its error once more, so its connection is not used again.
          this.detached.pop()?.close();
        }
      }
    });
  }

  async erase(streams: readonly string[]): Promise<void> {
    const files = new Set(this.folder && existsSync(this.folder) ? readdirSync(this.folder) : []);
    const kept = streams.filter((stream) => files.has(stream + EXTENSION) || this.idle.has(stream));
    for (const stream of kept)
      await this.locks.run(stream, () => Promise.resolve().then(() => this.remove(stream)));
  }

  close(): void {
    for (const stream of this.idle.keys()) this.detach(stream);
  }

  private async withDatabase<T>(stream: string, work: (db: Database) => Promise<T>): Promise<T> {
    const db = this.idle.get(stream) ?? (await this.attach(stream));
    this.idle.delete(stream);
    try {
      return await work(db);
    } finally {
      if (db.inTransaction) db.exec('ROLLBACK');
      this.idle.set(stream, db);
      const [oldest = stream] = this.idle.keys();
      if (this.idle.size > MOST_IDLE) this.detach(oldest);
    }
  }

  private async attach(stream: string): Promise<Database> {
    const db = this.detached.pop() ?? new Database(':memory:');
    const path = this.createFile(stream) ?? TEMPORARY;
    await retryWhileLocked(() => db.prepare(`ATTACH ? AS ${SCHEMA}`).run(path));
    // A power cut may lose the last commits, each with its cursor, but cannot damage the file.
    await retryWhileLocked(() =>
      db.exec(`
        PRAGMA ${SCHEMA}.journal_mode = WAL;
        PRAGMA ${SCHEMA}.synchronous = NORMAL;
        CREATE TABLE IF NOT EXISTS ${SCHEMA}.cursors (projection PRIMARY KEY, version, seq, hash)`),
    );
    return db;
  }

  /** Only its owner may read the file, which holds the same secrets as the store. */
  private createFile(stream: string): string | undefined {
    if (this.folder === undefined || this.isTemporary(stream)) return undefined;
    const path = join(this.folder, stream + EXTENSION);
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
      return path;
    } catch {
      return undefined;
    }
  }

  private isTemporary(stream: string): boolean {
    return this.failures.get(stream) === FILES_TRIED;
  }

  private detach(stream: string): void {
    const db = this.idle.get(stream);
    this.idle.delete(stream);
    if (db) this.detached.push(db.exec(`DETACH ${SCHEMA}`));
  }

  private remove(stream: string): void {
    this.detach(stream);
    if (this.folder !== undefined) removeDatabase(join(this.folder, stream + EXTENSION));
  }
}

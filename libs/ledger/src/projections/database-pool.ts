import { closeSync, existsSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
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

/** Each redaction gives a campaign a new database, since no other way of taking words out of an index leaves no trace. */
export const databaseName = (stream: string, redaction: number): string =>
  redaction === 0 ? stream : `${stream}.${redaction}`;

export type Warn = (error: unknown, message: string) => void;

/**
 * The databases that hold projections: a SQLite file for each campaign, so that removing the file leaves no trace of
 * it. Files are attached to a few lasting connections, since the driver lets go of a closed connection's file only when
 * it is garbage collected.
 */
export class DatabasePool {
  private readonly locks = new KeyedLock();
  /** By name, the least recently used first. */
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
  use<T>(name: string, work: (db: Database) => Promise<T>): Promise<T> {
    return this.locks.run(name, async () => {
      for (;;) {
        try {
          return await this.withDatabase(name, work);
        } catch (error) {
          if (!isSqliteError(error) || isLocked(error) || this.isTemporary(name)) throw error;
          this.warn(error, `the projections of ${name} have failed, and are being rebuilt`);
          this.failures.set(name, (this.failures.get(name) ?? 0) + 1);
          this.remove(name);
          // A statement that has failed in mid-iteration reports its error once more, so its connection is not used again.
          this.detached.pop()?.close();
        }
      }
    });
  }

  erase(streams: readonly string[]): Promise<void> {
    return this.eraseOlder(new Map(streams.map((stream) => [stream, Infinity])));
  }

  /** Removes, for each stream, the databases from before a redaction, and any from a later one that a restore has lost. */
  async eraseOlder(redactions: ReadonlyMap<string, number>): Promise<void> {
    if (redactions.size === 0) return;
    const files = this.folder && existsSync(this.folder) ? readdirSync(this.folder) : [];
    const names = files.filter((file) => file.endsWith(EXTENSION)).map((file) => basename(file, EXTENSION));
    for (const name of new Set([...names, ...this.idle.keys()])) {
      const [stream = '', redaction = 0] = name.split('.');
      const latest = redactions.get(stream) ?? 0;
      if (latest > 0 && Number(redaction) !== latest)
        await this.locks.run(name, () => Promise.resolve().then(() => this.remove(name)));
    }
  }

  close(): void {
    for (const name of this.idle.keys()) this.detach(name);
  }

  private async withDatabase<T>(name: string, work: (db: Database) => Promise<T>): Promise<T> {
    const db = this.idle.get(name) ?? (await this.attach(name));
    this.idle.delete(name);
    try {
      return await work(db);
    } finally {
      if (db.inTransaction) db.exec('ROLLBACK');
      this.idle.set(name, db);
      const [oldest = name] = this.idle.keys();
      if (this.idle.size > MOST_IDLE) this.detach(oldest);
    }
  }

  private async attach(name: string): Promise<Database> {
    const db = this.detached.pop() ?? new Database(':memory:');
    const path = this.createFile(name) ?? TEMPORARY;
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
  private createFile(name: string): string | undefined {
    if (this.folder === undefined || this.isTemporary(name)) return undefined;
    const path = join(this.folder, name + EXTENSION);
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
      return path;
    } catch {
      return undefined;
    }
  }

  private isTemporary(name: string): boolean {
    return this.failures.get(name) === FILES_TRIED;
  }

  private detach(name: string): void {
    const db = this.idle.get(name);
    this.idle.delete(name);
    if (db) this.detached.push(db.exec(`DETACH ${SCHEMA}`));
  }

  private remove(name: string): void {
    this.detach(name);
    if (this.folder !== undefined) removeDatabase(join(this.folder, name + EXTENSION));
  }
}

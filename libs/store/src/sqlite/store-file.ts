import { statSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { StoredRecord } from '../event-store.js';
import { Database, type SqlValue } from './database.js';
import { OpenFiles } from './open-files.js';
import { readFormat } from './schema.js';

const LOCK_WAIT_MS = 5000;
const SCAN_ROWS = 1000;

/** A store's newest record, of any stream. A copy has the same, and so does the store until it is written to again. */
export interface LastRecord {
  readonly position: number;
  readonly id: string;
}

/** A SQLite store or a backup, looked at as a whole and never written to. Servers may go on using it. */
export class StoreFile {
  private readonly files: OpenFiles;

  private constructor(
    private readonly db: Database,
    readonly path: string,
  ) {
    this.files = new OpenFiles(db, path);
  }

  /** @throws Error with a reason that can end a sentence */
  static open(path: string): StoreFile {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error('the store does not exist');
    const db = new Database(path, { readOnly: true, lockWaitMs: LOCK_WAIT_MS });
    try {
      if (readFormat(db) === 0) throw new Error('the store is an empty file');
      return new StoreFile(db, path);
    } catch (error) {
      db.close();
      throw error;
    }
  }

  static async reading<T>(path: string, work: (file: StoreFile) => T | Promise<T>): Promise<T> {
    const file = StoreFile.open(path);
    try {
      return await work(file);
    } finally {
      await file.close();
    }
  }

  /** Whether the name now leads to another file or to none. This one can still be read and copied, until it is closed. */
  get isRemoved(): boolean {
    return this.files.areRemoved;
  }

  get bytes(): number {
    return this.db.usedBytes();
  }

  /** The first stream ever made with this prefix. A deleted one keeps its name, so the answer never changes. */
  firstStream(prefix: string): string | undefined {
    return this.db
      .prepare<[string], { name: string }>('SELECT name FROM streams WHERE instr(name, ?) = 1 ORDER BY id')
      .get(prefix)?.name;
  }

  lastRecord(): LastRecord {
    const row = this.db
      .prepare<[], LastRecord>('SELECT position, id FROM events ORDER BY position DESC')
      .get();
    return { position: 0, id: '', ...row };
  }

  /** Whether this store descends from the one that ended in that record, which it may have erased since. */
  goesOnFrom({ position, id }: LastRecord): boolean {
    const row = this.db.prepare<[number], { id: string }>('SELECT id FROM events WHERE position = ?');
    return position <= this.lastRecord().position && (row.get(position)?.id ?? id) === id;
  }

  /** The types of the records between two positions. It pauses often, so that a server can call it. */
  async typesBetween(after: number, upTo: number): Promise<Set<string>> {
    const types = new Set<string>();
    const between = this.db.prepare<[number, number], { type: string }>(
      'SELECT DISTINCT type FROM events WHERE position > ? AND position <= ?',
    );
    for (let from = after; from < upTo; from += SCAN_ROWS) {
      for (const { type } of between.all(from, Math.min(from + SCAN_ROWS, upTo))) types.add(type);
      await nextTurn();
    }
    return types;
  }

  /** What the newest record whose metadata has a JSON path holds there. */
  newestValue(path: string): SqlValue | undefined {
    return this.db
      .prepare<[string], { value: SqlValue }>(
        `SELECT iif(json_valid(metadata), metadata ->> ?, NULL) AS value FROM events
         WHERE value IS NOT NULL ORDER BY position DESC`,
      )
      .get(path)?.value;
  }

  recordsOfType(stream: string, type: string): StoredRecord[] {
    return this.db
      .prepare<[string, string], StoredRecord>(
        `SELECT revision, type, data, metadata FROM events
         WHERE stream = (SELECT id FROM streams WHERE name = ?) AND type = ?`,
      )
      .all(stream, type);
  }

  /** @throws Error with a reason that can end a sentence, unless every page and index of the file is sound */
  checkIntegrity(): void {
    const answer = String(this.db.value('PRAGMA integrity_check(1)'));
    if (answer !== 'ok') throw new Error(`the file is corrupt (${answer})`);
  }

  /** Writes the store afresh, as it is at one moment. The copy has no trace of what has been removed. */
  copyInto(emptyFile: string): void {
    this.db.prepare('VACUUM INTO ?').run(emptyFile);
  }

  async close(): Promise<void> {
    this.db.close();
    await nextTurn();
  }
}

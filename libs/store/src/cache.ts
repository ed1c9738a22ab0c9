import { closeSync, openSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { eraseGroups, isKept, TABLES } from './cache-erasure.js';
import { makePrivateFolder } from './private-folder.js';
import { Database, isLocked } from './sqlite/database.js';

/** Texts by key, any of which may vanish. Reading and writing never throw, and it never gives back anything but what was set. */
export interface Cache {
  /** The folder beside the file, for the projections' databases. */
  readonly projectionsFolder?: string;
  get(key: string): string | undefined;
  set(key: string, text: string): void;
  /**
   * Leaves no trace in the file of the keys that begin with one of these names and a slash, and never stores one again.
   * Other keys may be missed meanwhile.
   *
   * @throws if it is not known to have finished. Calling it again is safe
   */
  erase(groups: readonly string[]): Promise<void>;
  close(): void;
}

export const NO_CACHE: Cache = {
  get: () => undefined,
  set: () => undefined,
  erase: () => Promise.resolve(),
  close: () => undefined,
};

/** Past this, the rows that were written longest ago make room. */
const MAX_CACHE_BYTES = 1024 ** 3;

const PAGE_BYTES = 16_384;
const ROWS_PRUNED_AT_ONCE = 16;
const FLUSH = { afterMs: 200, atLength: 512 * 1024 };

interface Row {
  readonly value: Uint8Array;
  readonly checksum: number;
}

/** A local SQLite file, written without waiting for the disk. A checksum turns whatever that damages into a miss. */
class CacheFile implements Cache {
  readonly projectionsFolder: string;
  private readonly database: Database;
  private readonly select;
  private readonly insert;
  private readonly unwritten = new Map<string, string>();
  private unwrittenLength = 0;
  private isClosed = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly path: string,
    private readonly version: string,
    private readonly maxBytes: number,
  ) {
    this.projectionsFolder = `${path}-projections`;
    makePrivateFolder(dirname(path));
    closeSync(openSync(path, 'a', 0o600)); // It holds the same secrets as the store.
    this.database = new Database(path, { lockWaitMs: 50 });
    try {
      this.database.exec(`
        PRAGMA page_size = ${PAGE_BYTES};
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = OFF;
        PRAGMA wal_autocheckpoint = 64;
        PRAGMA journal_size_limit = ${64 * PAGE_BYTES};
        ${TABLES}`);
      this.dropOtherVersions();
      this.database.exec('PRAGMA secure_delete = ON');
      this.select = this.database.prepare<[string], Row>('SELECT value, checksum FROM cache WHERE key = ?');
      this.insert = this.database.prepare(
        `INSERT OR REPLACE INTO cache SELECT ?1, ?2, ?3 WHERE ${isKept('?1')}`,
      );
    } catch (error) {
      this.database.close();
      throw error;
    }
  }

  get(key: string): string | undefined {
    try {
      const unwritten = this.unwritten.get(key);
      if (unwritten !== undefined) return unwritten;
      const row = this.select.get(key);
      return row && row.checksum === this.checksum(key, row.value)
        ? new TextDecoder().decode(row.value)
        : undefined;
    } catch {
      return undefined;
    }
  }

  set(key: string, text: string): void {
    this.unwritten.set(key, text);
    this.unwrittenLength += text.length;
    if (this.unwrittenLength >= FLUSH.atLength) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), FLUSH.afterMs).unref();
  }

  async erase(groups: readonly string[]): Promise<void> {
    this.flush();
    try {
      await eraseGroups(this.database, groups);
    } catch (error) {
      if (this.isClosed || isLocked(error)) throw error;
      // A damaged file or a full disk must not keep a campaign. The server does without a cache until it restarts.
      this.database.close();
      removeDatabase(this.path);
    }
  }

  close(): void {
    this.isClosed = true;
    this.flush();
    this.database.close();
  }

  /** Another version's rows are never used again, so this frees their room. VACUUM leaves no trace of it. */
  private dropOtherVersions(): void {
    const mark = crc32(this.version) | 0;
    if (this.database.value('PRAGMA user_version') !== mark)
      this.database.exec(`DELETE FROM cache; VACUUM; PRAGMA user_version = ${mark}`);
  }

  /** A row gets a new rowid each time that it is written, so the lowest are the oldest. Freed pages are used again. */
  private prune(): void {
    const oldest = `SELECT rowid FROM cache ORDER BY rowid LIMIT ${ROWS_PRUNED_AT_ONCE}`;
    for (let before = Infinity; ;) {
      const bytes = this.database.usedBytes();
      if (bytes <= this.maxBytes || bytes >= before) return;
      before = bytes;
      this.database.exec(`DELETE FROM cache WHERE rowid IN (${oldest})`);
    }
  }

  /** It covers the version too, since a server of another version may be writing to the same file. */
  private checksum(key: string, value: Uint8Array): number {
    return crc32(value, crc32(`${this.version} ${key}`));
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    try {
      this.database.transaction(() => {
        for (const [key, text] of this.unwritten) {
          const value = Buffer.from(text);
          this.insert.run(key, this.checksum(key, value), value);
        }
        this.prune();
      });
    } catch {
      // A full disk or a damaged file costs only speed.
    }
    this.unwritten.clear();
    this.unwrittenLength = 0;
  }
}

export function removeDatabase(path: string): void {
  for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
}

/** Opens the cache file, or a new one in place of a damaged one. Gives nothing if no file can be had there. */
export function openCache(path: string, version: string, maxBytes = MAX_CACHE_BYTES): Cache | undefined {
  try {
    return new CacheFile(path, version, maxBytes);
  } catch (error) {
    if (isLocked(error)) return undefined;
  }
  try {
    removeDatabase(path);
    return new CacheFile(path, version, maxBytes);
  } catch {
    return undefined;
  }
}

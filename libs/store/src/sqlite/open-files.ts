import { statSync } from 'node:fs';
import { StoreLost } from '../errors.js';
import type { Database } from './database.js';

const REMOVED = "The store's file has been removed, moved or replaced since it was opened.";
const OVERWRITTEN = 'Another file has been copied over the store since it was opened.';

/** A name that cannot be followed, for whatever reason, leads to no file. */
function stat(path: string) {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/**
 * Watches the files of a connection that has read its store. SQLite goes on writing to a file that has no name any more,
 * and to one that has been copied over, and reports success. Nothing written after that would be found again.
 */
export class OpenFiles {
  private readonly inodes: (bigint | undefined)[];
  private seen: { modified: bigint | undefined; dataVersion: unknown; position: number };
  private isOverwritten = false;

  constructor(
    private readonly db: Database,
    private readonly path: string,
  ) {
    this.inodes = this.findInodes();
    this.seen = this.look();
  }

  get areRemoved(): boolean {
    return this.findInodes().some((inode, place) => inode !== this.inodes[place]);
  }

  /** @throws StoreLost */
  check(): void {
    if (this.areRemoved) throw new StoreLost(REMOVED);
    if (stat(this.path)?.mtimeNs !== this.seen.modified) {
      // SQLite keeps the pages that it has read until another connection commits, which a copy does not.
      this.db.exec('PRAGMA shrink_memory');
      const [before, now] = [this.seen, this.look()];
      this.isOverwritten ||= now.dataVersion === before.dataVersion && now.position < before.position;
      this.seen = now;
    }
    if (this.isOverwritten) throw new StoreLost(OVERWRITTEN);
  }

  /** Call it after each append, which an older copy would lack. */
  noteAppend(): void {
    try {
      this.seen = { ...this.seen, ...this.readProgress() };
    } catch {
      // The append is durable, and must not be reported as failed.
    }
  }

  private findInodes(): (bigint | undefined)[] {
    return ['', '-wal', '-shm'].map((suffix) => stat(this.path + suffix)?.ino);
  }

  private look() {
    return { modified: stat(this.path)?.mtimeNs, ...this.readProgress() };
  }

  private readProgress() {
    return {
      dataVersion: this.db.value('PRAGMA data_version'),
      position: Number(this.db.value('SELECT max(position) FROM events')),
    };
  }
}

import { existsSync, rmSync, statSync } from 'node:fs';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Database, isLocked } from './database.js';
import { isBackup } from './header.js';

const TRY_AGAIN_MS = 50;

/** Whether any other connection has a store open. A file that cannot be read is not in use. */
export async function isInUse(path: string): Promise<boolean> {
  if (!existsSync(path)) return false;
  const db = new Database(path);
  try {
    db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
    return false;
  } catch (error) {
    return isLocked(error);
  } finally {
    db.close();
    await nextTurn();
  }
}

/** Runs work in turn with every other process that names this file. The system frees the lock if one is killed. */
export async function withFileLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const db = new Database(path);
  try {
    while (!tryLock(db)) await sleep(TRY_AGAIN_MS);
    return await work();
  } finally {
    db.close();
  }
}

function tryLock(db: Database): boolean {
  try {
    // With its journal in memory this writes nothing, so it works on a full disk.
    db.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return true;
  } catch (error) {
    if (isLocked(error)) return false;
    throw error;
  }
}

/**
 * Removes side files that belong to a store which a backup has been copied over. SQLite would take their pages for the
 * backup's, and mix the two. Call it before this process opens the store.
 */
export function removeStaleLog(path: string): void {
  const hasLog = (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0) > 0;
  if (hasLog && statSync(path, { throwIfNoEntry: false })?.isFile() && isBackup(path))
    for (const suffix of ['-wal', '-shm']) rmSync(path + suffix, { force: true });
}

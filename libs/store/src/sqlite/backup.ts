import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { withTemporaryPaths } from '../temporary-paths.js';
import { Database } from './database.js';
import { APPLICATION_ID, readFormat } from './schema.js';

const LOCK_WAIT_MS = 5000;
const ABANDONED_AFTER_MS = 60 * 60_000;

/** Places in a SQLite file's header. */
const HEADER = { length: 100, writeVersion: 18, applicationId: 68 };
/** The write version of a file that is not in WAL mode. A backup is not, and a file that a server has opened is. */
const NOT_WAL = 1;

/**
 * Copies a store as it is at one moment, while servers go on using it. The copy takes the place of an earlier backup
 * only once it is whole and on disk. Both paths are absolute.
 *
 * @throws Error with a reason that can end a sentence
 */
export async function backUpSqlite(store: string, file: string): Promise<void> {
  if (!statSync(store, { throwIfNoEntry: false })?.isFile()) throw new Error('the store does not exist');
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const target = checkedTarget(realpathSync(store), file);
  removeLeftovers(target);
  const partial = `${target}.${process.pid}.partial`;
  await withTemporaryPaths([partial, `${partial}-journal`], async () => {
    // It will hold secrets and the next dice seeds.
    closeSync(openSync(partial, 'wx', 0o600));
    await copy(store, partial);
    withFile(partial, 'r+', fsyncSync);
    renameSync(partial, target);
    // The new name is durable only once its folder is synced, which Windows has no way to ask for.
    if (process.platform !== 'win32') withFile(dirname(target), 'r', fsyncSync);
  });
}

/** Removes unfinished copies from the target's folder, such as a power cut leaves. */
function removeLeftovers(target: string): void {
  for (const name of readdirSync(dirname(target))) {
    const [, meant, pid] = /^(.+)\.(\d+)\.partial$/.exec(name) ?? [];
    const file = join(dirname(target), name);
    try {
      if (meant === undefined || !isAbandoned(file, Number(pid))) continue;
      // SQLite writes a copy's header last. A file with a blank one counts as ours if it has the target's extension.
      const isBlank = readHeader(file).every((byte) => byte === 0);
      if (!isBackup(file) && !(isBlank && extname(meant) === extname(target))) continue;
      for (const path of [`${file}-journal`, file]) rmSync(path, { force: true });
    } catch {
      // Another user's file must not stop this backup.
    }
  }
}

function isAbandoned(file: string, pid: number): boolean {
  // Process ids are reused, and in a container every backup may have the same one.
  if (pid === process.pid || Date.now() - statSync(file).mtimeMs > ABANDONED_AFTER_MS) return true;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

async function copy(store: string, emptyFile: string): Promise<void> {
  const db = new Database(store, { lockWaitMs: LOCK_WAIT_MS });
  try {
    if (readFormat(db) === 0) throw new Error('the store is an empty file');
    db.prepare('VACUUM INTO ?').run(emptyFile);
  } finally {
    db.close();
    await nextTurn();
  }
}

/** Where the backup goes once links are followed. A mistyped name must not cost the store, or any other file. */
function checkedTarget(store: string, file: string): string {
  const found = statSync(file, { throwIfNoEntry: false });
  const target = found ? realpathSync(file) : join(realpathSync(dirname(file)), basename(file));
  if (['', '-wal', '-shm', '-journal'].some((suffix) => target === store + suffix)) {
    throw new Error("that is one of the store's own files");
  }
  if (found?.isDirectory()) throw new Error('that is a folder, so add a file name such as backup.db');
  if (found && !(found.isFile() && (found.size === 0 || isBackup(target)))) {
    throw new Error('that file exists, and is not an earlier backup');
  }
  return target;
}

function readHeader(file: string): Buffer {
  const header = Buffer.alloc(HEADER.length);
  withFile(file, 'r', (descriptor) => readSync(descriptor, header));
  return header;
}

function isBackup(file: string): boolean {
  const header = readHeader(file);
  return (
    header.readUInt32BE(HEADER.applicationId) === APPLICATION_ID && header[HEADER.writeVersion] === NOT_WAL
  );
}

function withFile(path: string, flags: string, work: (descriptor: number) => unknown): void {
  const descriptor = openSync(path, flags);
  try {
    work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

import {
  closeSync,
  fsyncSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { makePrivateFolder } from '../private-folder.js';
import { withTemporaryPaths } from '../temporary-paths.js';
import { isBackup, isStore, readHeader, withFile } from './header.js';
import { StoreFile } from './store-file.js';

const ABANDONED_AFTER_MS = 60 * 60_000;

export const SIDE_FILES = ['-wal', '-shm', '-journal'];

/** The unfinished copies that this process is working on. */
const inHand = new Set<string>();

/**
 * Copies a store as it is at one moment, while servers go on using it. The copy takes the place of an earlier backup
 * only once it is whole, checked and on disk. Both paths are absolute.
 *
 * @throws Error with a reason that can end a sentence
 */
export async function backUpSqlite(store: string, file: string): Promise<void> {
  if (!statSync(store, { throwIfNoEntry: false })?.isFile()) throw new Error('the store does not exist');
  makePrivateFolder(dirname(file));
  const target = checkedTarget(realpathSync(store), file);
  await withPartialFile(target, async (partial) => {
    await StoreFile.reading(store, (source) => source.copyInto(partial));
    await StoreFile.reading(partial, (copy) => copy.checkIntegrity());
    moveIntoPlace(partial, target);
  });
}

/** Lends `work` an empty, private file beside the target, and removes it afterwards unless it has been moved. */
export function withPartialFile<T>(target: string, work: (partial: string) => Promise<T>): Promise<T> {
  removeLeftovers(target);
  const partial = `${target}.${process.pid}.partial`;
  return withTemporaryPaths([partial, ...SIDE_FILES.map((suffix) => partial + suffix)], () => {
    // It will hold secrets and the next dice seeds.
    closeSync(openSync(partial, 'wx', 0o600));
    inHand.add(partial);
    return work(partial).finally(() => inHand.delete(partial));
  });
}

/** Replaces the target in one step, with a file that is on disk. */
export function moveIntoPlace(partial: string, target: string): void {
  withFile(partial, 'r+', fsyncSync);
  renameSync(partial, target);
  // The new name is durable only once its folder is synced, which Windows has no way to ask for.
  if (process.platform !== 'win32') withFile(dirname(target), 'r', fsyncSync);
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
      if (!isStore(file) && !(isBlank && extname(meant) === extname(target))) continue;
      for (const suffix of [...SIDE_FILES, '']) rmSync(file + suffix, { force: true });
    } catch {
      // Another user's file must not stop this backup.
    }
  }
}

function isAbandoned(file: string, pid: number): boolean {
  if (inHand.has(file)) return false;
  // Process ids are reused, and in a container every backup may have the same one.
  if (pid === process.pid || Date.now() - statSync(file).mtimeMs > ABANDONED_AFTER_MS) return true;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Where the backup goes once links are followed. A mistyped name must not cost the store, or any other file. */
function checkedTarget(store: string, file: string): string {
  const found = statSync(file, { throwIfNoEntry: false });
  const target = found ? realpathSync(file) : join(realpathSync(dirname(file)), basename(file));
  if (['', ...SIDE_FILES].some((suffix) => target === store + suffix)) {
    throw new Error("that is one of the store's own files");
  }
  if (found?.isDirectory()) throw new Error('that is a folder, so add a file name such as backup.db');
  if (found && !(found.isFile() && (found.size === 0 || isBackup(target)))) {
    throw new Error('that file exists, and is not an earlier backup');
  }
  return target;
}

import { statfsSync } from 'node:fs';
import { join } from 'node:path';
import { checkChains } from '@ledger/ledger';
import { moveIntoPlace, openReadOnly, StoreFile, withPartialFile } from '@ledger/store';
import { rulebook } from '../rulebook.js';
import { packageVersion } from '../version.js';
import type { Backup, BackupFolder } from './backup-folder.js';
import { formatName, type Reason } from './backup-name.js';
import type { Destination, StoreBackups } from './store-backups.js';

const MEGABYTE = 1024 * 1024;

/** Left free besides the size of the store, which erasing needs. Backups must never be what fills the disk. */
const SPARE_BYTES = 16 * MEGABYTE;

/** Releases may share a version number, but not if they write by other rules. */
const thisRelease = (): string => `${packageVersion()}, rules ${rulebook.version}`;

export interface TakenBackup extends Backup {
  /** What is wrong with its campaigns, and so with the store's. */
  readonly faults: readonly string[];
}

/** Whether the newest backup has all that the store has. */
export function isBackedUp(source: StoreFile, { newest }: BackupFolder): boolean {
  return newest?.store === source.path && newest.last.id === source.lastRecord().id;
}

/** A store that has never been backed up goes by its newest entry. */
export function isNewToThisRelease(source: StoreFile, own: StoreBackups): boolean {
  const release = own.folders[0]?.manifest?.release;
  return release === undefined
    ? source.newestValue('$.entry.rules') !== rulebook.version
    : release !== thisRelease();
}

export function checkRoom({ bytes }: StoreFile, { path }: BackupFolder): void {
  const { bavail, bsize } = statfsSync(path);
  const needed = 2 * bytes + SPARE_BYTES;
  if (bavail * bsize < needed)
    throw new Error(`its disk needs ${Math.ceil(needed / MEGABYTE)} MB free, to leave room for play`);
}

/** The copy gets its name only once SQLite finds it whole and every hash in it has been checked. */
export function takeBackup(
  source: StoreFile,
  { folder, own }: Destination,
  reason: Reason,
): Promise<TakenBackup> {
  const now = new Date().toISOString();
  const at = `${now.slice(0, 19)}Z`;
  return withPartialFile(join(folder.path, 'backup.db'), async (partial) => {
    source.copyInto(partial);
    const { last, faults } = await checkCopy(partial);
    const number = Math.max(own.nextNumber, folder.lastNumber + 1);
    const name = { number, at, reason, sound: faults.length === 0 };
    const file = join(folder.path, formatName(name));
    moveIntoPlace(partial, file);
    folder.writeManifest({
      store: source.path,
      number,
      last,
      release: thisRelease(),
      since: own.since ?? now,
    });
    return { ...name, file, faults };
  });
}

/** @throws Error with a reason that can end a sentence, if the file is no store or is corrupt */
export async function checkCopy(file: string) {
  const last = await StoreFile.reading(file, (copy) => {
    copy.checkIntegrity();
    return copy.lastRecord();
  });
  const store = await openReadOnly(file);
  return { last, faults: await checkChains(store).finally(() => store.close()) };
}

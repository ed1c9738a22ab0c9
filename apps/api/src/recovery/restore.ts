import { existsSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  describeError,
  isInUse,
  makePrivateFolder,
  moveIntoPlace,
  openReadOnly,
  openStore,
  removeStaleLog,
  SIDE_FILES,
  StoreFile,
  withPartialFile,
} from '@ledger/store';
import { BackupFolder, storeIdOf } from '../backups/backup-folder.js';
import type { BackupPlan } from '../backups/backup-plan.js';
import { checkCopy, hasGoneBack, takeBackup } from '../backups/take-backup.js';
import { carryOverFrom, describeCarriedOver } from './carry-over.js';
import { findFault, firstIntact } from './choose-backup.js';
import { withLedger } from './with-ledger.js';

export interface Restored {
  /** For the operator. */
  readonly lines: readonly string[];
  /** Whether all was carried over that had to be. */
  readonly isComplete: boolean;
}

/** What has become of the store that was there. */
interface Replaced {
  /** A copy among its backups. */
  readonly kept?: string;
  readonly id?: string;
  /** Why it could not be copied, in which case its own files are kept. */
  readonly fault?: string;
}

/**
 * Puts a backup in a store's place, in one step once all is ready.
 *
 * @throws Error with a reason that can end a sentence, if the store has been left as it was
 */
export async function restore(plan: BackupPlan, file: string): Promise<Restored> {
  const store = existsSync(plan.store) ? realpathSync(plan.store) : plan.store;
  if (!existsSync(file)) throw new Error('that file does not exist');
  if (statSync(file).size === 0) throw new Error('that is an empty file');
  if (realpathSync(file) === store) throw new Error('that file is the store itself');
  const { faults } = await checkCopy(file);
  const id = await StoreFile.reading(file, storeIdOf);
  removeStaleLog(store);
  if (await isInUse(store))
    throw new Error('a server or another program has the store open, so stop it first');

  const lines = faults.map((one) => `In this backup: ${one}`);
  const fault = await findFault(plan.store);
  const later =
    id === undefined ? [] : await findLaterCopies(plan, { file, id, isStoreIntact: !fault }, lines);
  const replaced = await keepReplaced(plan, fault);
  const sources = replaced.kept !== undefined && replaced.id === id ? [replaced.kept, ...later] : later;
  let isComplete = true;
  makePrivateFolder(dirname(store));
  await withPartialFile(store, async (partial) => {
    await StoreFile.reading(file, (backup) => backup.copyInto(partial));
    await withLedger(openStore(partial), async (restored) => {
      for (const source of sources) {
        const carried = await carryOverFrom(openReadOnly(source), restored);
        lines.push(...describeCarriedOver(carried, source));
        isComplete &&= carried.failures.length === 0;
      }
    });
    if (replaced.kept) lines.push(`The store that it replaces is kept as ${replaced.kept}`);
    if (replaced.fault) lines.push(setAside(store, replaced.fault));
    for (const suffix of SIDE_FILES) rmSync(store + suffix, { force: true });
    moveIntoPlace(partial, store);
  });
  if (id !== undefined) lines.push(...(await backUpRestored(plan, id)));
  return { lines, isComplete };
}

/**
 * What may know of revocations that neither the file nor the store in this place does: the store itself if it is still in
 * another folder, or else its newest automatic backup, which is then kept as the store would be.
 */
async function findLaterCopies(
  plan: BackupPlan,
  { file, id, isStoreIntact }: { file: string; id: string; isStoreIntact: boolean },
  lines: string[],
): Promise<string[]> {
  const folders = BackupFolder.withId(plan, id);
  const beside = new BackupFolder(dirname(file));
  const isBeside = beside.storeId === id;
  const place = isBeside ? beside.manifest?.store : plan.store;
  const latest = folders.find(({ manifest }) => manifest?.store === place);
  const isKnown = folders.some(({ path }) => path === beside.path);
  const folder = isBeside && !isKnown ? beside : (latest ?? folders[0]);
  if (!folder) return [];
  const isCurrent = (path: string) =>
    StoreFile.reading(path, (one) => storeIdOf(one) === id && !hasGoneBack(one, folder));
  const inUse = folder.manifest?.store;
  if (folder.newest && isStoreIntact && (await isCurrent(plan.store))) return [];
  const isElsewhere = inUse !== undefined && inUse !== plan.store;
  if (folder.newest && isElsewhere && !(await findFault(inUse)) && (await isCurrent(inUse))) return [inUse];
  const own = folder.backups.find((one) => realpathSync(one.file) === realpathSync(file));
  const later = folder.backups.filter(({ number }) => number > (own?.number ?? 0));
  const newest = await firstIntact(later, lines);
  return newest ? [folder.keepAsReplaced(newest)] : [];
}

async function keepReplaced(plan: BackupPlan, fault: string | undefined): Promise<Replaced> {
  if (!existsSync(plan.store)) return {};
  if (fault !== undefined) return { fault };
  return StoreFile.reading(plan.store, async (source) => {
    const id = storeIdOf(source);
    if (id === undefined) return {};
    const folder = await BackupFolder.of(plan, id);
    return { id, kept: (await folder.locked(() => takeBackup(source, folder, 'replaced'))).file };
  });
}

function setAside(store: string, fault: string): string {
  const aside = `${store}.unreadable-${Date.now()}`;
  for (const suffix of ['', ...SIDE_FILES])
    if (existsSync(store + suffix)) renameSync(store + suffix, aside + suffix);
  return `The store that it replaces cannot be read: ${fault}. It is kept as ${aside}, which deleting and redacting cannot reach, so remove it once you have no use for it.`;
}

/** Otherwise the next start would find the store older than its newest backup. It puts that right by itself. */
async function backUpRestored(plan: BackupPlan, id: string): Promise<string[]> {
  try {
    const folder = await BackupFolder.of(plan, id);
    if (plan.isAutomatic || folder.newest)
      await StoreFile.reading(plan.store, (source) =>
        folder.locked(() => takeBackup(source, folder, 'restored')),
      );
    return [];
  } catch (error) {
    return [`The restored store could not be backed up to ${plan.root}: ${describeError(error)}.`];
  }
}

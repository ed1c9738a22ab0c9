import { existsSync, realpathSync, renameSync, rmSync } from 'node:fs';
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
import { withLedger } from './with-ledger.js';

/** What has become of the store that was there. */
interface Replaced {
  /** A copy among its backups. */
  readonly kept?: string;
  readonly id?: string;
  /** Why it could not be copied, in which case its own files are kept. */
  readonly fault?: string;
}

/**
 * Puts a backup in a store's place, in one step once all is ready, and gives lines for the operator.
 *
 * @throws Error with a reason that can end a sentence, if the store has been left as it was
 */
export async function restore(plan: BackupPlan, file: string): Promise<string[]> {
  const store = existsSync(plan.store) ? realpathSync(plan.store) : plan.store;
  if (!existsSync(file)) throw new Error('that file does not exist');
  if (realpathSync(file) === store) throw new Error('that file is the store itself');
  const { faults } = await checkCopy(file);
  const id = await StoreFile.reading(file, storeIdOf);
  removeStaleLog(store);
  if (await isInUse(store))
    throw new Error('a server or another program has the store open, so stop it first');

  const later = id === undefined ? undefined : await findLaterBackup(plan, file, id);
  const replaced = await keepReplaced(plan);
  const sources = [replaced.id === id ? replaced.kept : undefined, later].filter((one) => one !== undefined);
  const lines = faults.map((fault) => `In this backup: ${fault}`);
  makePrivateFolder(dirname(store));
  await withPartialFile(store, async (partial) => {
    await StoreFile.reading(file, (backup) => backup.copyInto(partial));
    await withLedger(openStore(partial), async (restored) => {
      for (const source of sources)
        lines.push(...describeCarriedOver(await carryOverFrom(openReadOnly(source), restored), source));
    });
    if (replaced.kept) lines.push(`The store that it replaces is kept as ${replaced.kept}`);
    if (replaced.fault) lines.push(setAside(store, replaced.fault));
    for (const suffix of SIDE_FILES) rmSync(store + suffix, { force: true });
    moveIntoPlace(partial, store);
  });
  return [...lines, ...(id === undefined ? [] : await backUpRestored(plan, id))];
}

/** The newest automatic backup, if it may know of revocations that neither the file nor the store does. */
async function findLaterBackup(plan: BackupPlan, file: string, id: string): Promise<string | undefined> {
  const beside = new BackupFolder(dirname(file));
  const folder = beside.storeId === id ? beside : await BackupFolder.of(plan, id);
  const knowsAll = (path: string) =>
    StoreFile.reading(path, (one) => storeIdOf(one) === id && !hasGoneBack(one, folder)).catch(() => false);
  const newest = folder.backups[0]?.file;
  if (newest === undefined || realpathSync(newest) === realpathSync(file)) return undefined;
  if (folder.newest && (await knowsAll(plan.store)) && (await findFault(plan.store)) === undefined)
    return undefined;
  return (await findFault(newest)) === undefined ? newest : undefined;
}

const findFault = (path: string): Promise<string | undefined> =>
  StoreFile.reading(path, (file) => file.checkIntegrity()).then(() => undefined, describeError);

async function keepReplaced(plan: BackupPlan): Promise<Replaced> {
  if (!existsSync(plan.store)) return {};
  const fault = await findFault(plan.store);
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

import { rmSync } from 'node:fs';
import { describeError, StoreFile } from '@ledger/store';
import { BackupFolder, storeIdOf } from '../backups/backup-folder.js';
import type { Reason } from '../backups/backup-name.js';
import type { BackupJob, JobReport } from '../backups/backup-process.js';
import { checkRoom, hasGoneBack, isBackedUp, takeBackup } from '../backups/take-backup.js';
import { findSurplus } from '../backups/thinning.js';
import { eraseBackups, keepsErased } from './erase-backups.js';

/** These are made even if another backup has all the same, since someone will look for them by name. */
const ALWAYS: readonly Reason[] = ['upgrade', 'manual'];

/** Backs a store up, thins out its older backups, and erases from the rest what the store has erased. */
export async function runJob({ plan, reason }: BackupJob): Promise<JobReport> {
  const report: JobReport = { failures: [] };
  const fail = (error: unknown) =>
    void report.failures.push(`Cannot back up ${plan.store} to ${plan.root}: ${describeError(error)}.`);
  await StoreFile.reading(plan.store, async (source) => {
    const id = storeIdOf(source);
    if (id === undefined) return;
    if (reason) {
      const own = await BackupFolder.of(plan, id);
      await own.locked(() => backUp(source, own, reason, report)).catch(fail);
    }
    for (const folder of BackupFolder.withId(plan, id))
      if (folder.backups.length > 0 && (await answersFor(source, folder)))
        report.failures.push(...(await folder.locked(() => eraseBackups(source, folder))));
  }).catch(fail);
  return report;
}

/**
 * A store erases from its own backups, and from those of one that it has succeeded. A copy has not succeeded a store that
 * played on without it, or that kept what the copy erased: that store is lost, and its backups are all there is of it.
 */
async function answersFor(source: StoreFile, folder: BackupFolder): Promise<boolean> {
  if (folder.manifest?.store === source.path) return true;
  if (folder.hasParted || !folder.isContinuedBy(source)) return false;
  if (!(await folder.isStoreStillThere())) return true;
  const { newest } = folder;
  // Another store's spoilt backup must not hold up this one's erasing.
  if (newest && (await keepsErased(newest.file, source).catch(() => true))) folder.markParted();
  return false;
}

async function backUp(source: StoreFile, folder: BackupFolder, reason: Reason, report: JobReport) {
  if (isBackedUp(source, folder) && !ALWAYS.includes(reason)) return;
  if (hasGoneBack(source, folder))
    throw new Error('the store is older than its newest backup, so start the server again');
  checkRoom(source, folder);
  const { file, faults } = await takeBackup(source, folder, reason);
  report.file = file;
  report.failures.push(...faults);
  for (const surplus of findSurplus(folder.backups)) rmSync(surplus.file);
}

import { rmSync } from 'node:fs';
import { describeError, StoreFile } from '@ledger/store';
import { storeIdOf } from '../backups/backup-folder.js';
import type { Reason } from '../backups/backup-name.js';
import type { BackupPlan } from '../backups/backup-plan.js';
import type { BackupJob, JobReport } from '../backups/backup-process.js';
import { erasesFrom } from '../backups/reach.js';
import { type Destination, StoreBackups, withDestination } from '../backups/store-backups.js';
import { checkRoom, isBackedUp, takeBackup } from '../backups/take-backup.js';
import { findSurplus } from '../backups/thinning.js';
import { eraseBackups, keepsErased } from './erase-backups.js';
import { followMove } from './moved-store.js';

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
    await followMove(plan, source, id);
    if (reason) await withDestination(plan, id, (to) => backUp(source, to, reason, report)).catch(fail);
    report.failures.push(...(await erase(plan, source, id)));
  }).catch(fail);
  return report;
}

async function backUp(source: StoreFile, to: Destination, reason: Reason, report: JobReport) {
  if (isBackedUp(source, to.folder) && !ALWAYS.includes(reason)) return;
  if (!to.own.areContinuedBy(source))
    throw new Error('the store is older than its newest backup, so start the server again');
  checkRoom(source, to.folder);
  const { file, faults } = await takeBackup(source, to, reason);
  report.file = file;
  report.failures.push(...faults);
  for (const surplus of findSurplus(to.folder.backups)) rmSync(surplus.file);
}

async function erase(plan: BackupPlan, source: StoreFile, id: string): Promise<string[]> {
  const { own, copies } = StoreBackups.of(plan, id);
  const folders = [...own.folders];
  for (const copy of copies) {
    if (await erasesFrom(source, own, copy)) folders.push(...copy.folders);
    else if (!copy.hasParted && (await copy.isStoreStillThere()) && (await keepsErased(copy, source)))
      copy.folders[0]?.markParted();
  }
  const failures: string[] = [];
  for (const folder of folders) failures.push(...(await folder.locked(() => eraseBackups(source, folder))));
  return failures;
}

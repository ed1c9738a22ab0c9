import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, openReadOnly, openStore, removeStaleLog, StoreFile } from '@ledger/store';
import { BackupFolder, storeIdOf } from '../backups/backup-folder.js';
import { formatName } from '../backups/backup-name.js';
import { type BackupPlan, restoreCommand } from '../backups/backup-plan.js';
import { hasGoneBack, takeBackup, thisRelease } from '../backups/take-backup.js';
import { carryOverFrom, describeCarriedOver } from './carry-over.js';
import { runJob } from './run-job.js';
import { withLedger } from './with-ledger.js';

/** A backup of more than this keeps the start waiting for long enough to say why. */
const LARGE_BYTES = 20 * 1024 * 1024;

/** What has to be done to a SQLite store before this server writes to it. It gives lines for the operator. */
export async function prepareStore(plan: BackupPlan): Promise<string[]> {
  removeStaleLog(plan.store);
  let source: StoreFile;
  try {
    source = StoreFile.open(plan.store);
  } catch {
    // There is none yet, or opening it for the server will say what is wrong.
    return [];
  }
  try {
    const id = storeIdOf(source);
    const folder = id === undefined ? undefined : await BackupFolder.of(plan, id);
    if (!folder) return [];
    if (hasGoneBack(source, folder)) return await folder.locked(() => catchUp(plan, source, folder));
    if (!plan.isAutomatic || folder.manifest?.release === thisRelease()) return [];
    if (source.bytes > LARGE_BYTES) console.error('Backing up the store before this release writes to it…');
    return (await runJob({ plan, reason: 'upgrade' })).failures;
  } catch (error) {
    return [`Cannot compare ${plan.store} with its backups in ${plan.root}: ${describeError(error)}.`];
  } finally {
    await source.close();
  }
}

/**
 * Somebody has put an older copy in the store's place by hand, and so has chosen its campaigns. The newest backup stands
 * for the store that was there.
 */
async function catchUp(plan: BackupPlan, source: StoreFile, folder: BackupFolder): Promise<string[]> {
  const { newest } = folder;
  // Another server may have started at the same time.
  if (!newest || !hasGoneBack(source, folder)) return [];
  const kept = join(folder.path, formatName({ ...newest, reason: 'replaced' }));
  renameSync(newest.file, kept);
  const carried = await withLedger(openStore(plan.store), (restored) =>
    carryOverFrom(openReadOnly(kept), restored, { copiesCampaigns: false }),
  );
  await takeBackup(source, folder, 'restored');
  return [
    `The store ${plan.store} is older than its newest backup, ${kept}`,
    ...describeCarriedOver(carried, 'that backup'),
    `If you did not mean to go back, stop the server and run: ${restoreCommand(plan, kept)}`,
  ];
}

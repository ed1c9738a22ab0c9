import { statSync } from 'node:fs';
import { openReadOnly, openStore, removeStaleLog, StoreFile } from '@ledger/store';
import { keepAsReplaced, storeIdOf } from '../backups/backup-folder.js';
import { type BackupPlan, restoreCommand } from '../backups/backup-plan.js';
import { type Destination, StoreBackups, withDestination } from '../backups/store-backups.js';
import { isNewToThisRelease, takeBackup } from '../backups/take-backup.js';
import { carryOverFrom, describeCarriedOver } from './carry-over.js';
import { findCandidates, findFault, timeOf } from './choose-backup.js';
import { checkNotBehind, followMove } from './moved-store.js';
import { runJob } from './run-job.js';
import { withLedger } from './with-ledger.js';

/** A backup of more than this keeps the start waiting for long enough to say why. */
const LARGE_BYTES = 20 * 1024 * 1024;

/**
 * What has to be done to a SQLite store before this server writes to it. It gives lines for the operator.
 *
 * @throws Error with whole sentences, if a write could lose something
 */
export async function prepareStore(plan: BackupPlan): Promise<string[]> {
  removeStaleLog(plan.store);
  await checkLog(plan);
  let source: StoreFile;
  try {
    source = StoreFile.open(plan.store);
  } catch {
    // There is none yet, or opening it for the server will say what is wrong.
    return statSync(plan.store, { throwIfNoEntry: false })?.size ? pointToBackup(plan) : [];
  }
  try {
    const id = storeIdOf(source);
    if (id === undefined) return [];
    await followMove(plan, source, id);
    const { own } = StoreBackups.of(plan, id);
    if (!own.areContinuedBy(source))
      return await withDestination(plan, id, (to) => catchUp(plan, source, to));
    if (!plan.isAutomatic) return [];
    const behind = await checkNotBehind(plan, source, id);
    return isNewToThisRelease(source, own) ? [...behind, ...(await backUpFirst(plan, source))] : behind;
  } finally {
    await source.close();
  }
}

function pointToBackup(plan: BackupPlan): string[] {
  const backup = findCandidates(plan).here[0]?.backups[0];
  return backup
    ? [`If the store is spoilt, get back its backup of ${timeOf(backup)} with:\n  ${restoreCommand(plan)}`]
    : [];
}

/** A store that is newer than its log was cut off in a checkpoint, or is a copy that has been put beside another's log. */
async function checkLog(plan: BackupPlan): Promise<void> {
  const [store, log] = ['', '-wal'].map((suffix) => statSync(plan.store + suffix, { throwIfNoEntry: false }));
  const fault = store?.size && log?.size && store.ctimeMs > log.mtimeMs && (await findFault(plan.store));
  if (fault)
    throw new Error(
      `Cannot use ${plan.store} with the -wal file beside it: ${fault}. If you have put a copy there, remove the -wal and -shm files. Otherwise run: ${restoreCommand(plan)}`,
    );
}

async function backUpFirst(plan: BackupPlan, source: StoreFile): Promise<string[]> {
  if (source.bytes > LARGE_BYTES) console.error('Backing up the store before this release writes to it…');
  const { file, failures } = await runJob({ plan, reason: 'upgrade' });
  if (file !== undefined) return failures;
  const advice =
    'This release writes to a store only once it has a backup. Choose another folder with --backups, or go without: --backups off.';
  throw new Error([...failures, advice].join(' '));
}

/**
 * Somebody has put an older copy in the store's place by hand, and so has chosen its campaigns. The newest backup stands
 * for the store that was there.
 */
async function catchUp(plan: BackupPlan, source: StoreFile, to: Destination): Promise<string[]> {
  const { newest } = to.own;
  // Another server may have started at the same time.
  if (!newest || to.own.areContinuedBy(source)) return [];
  const kept = keepAsReplaced(newest);
  const carried = await withLedger(openStore(plan.store), (restored) =>
    carryOverFrom(openReadOnly(kept), restored, { copiesCampaigns: false }),
  );
  await takeBackup(source, to, 'restored');
  return [
    `The store ${plan.store} is older than its newest backup, ${kept}`,
    ...describeCarriedOver(carried, 'that backup'),
    `If you did not mean to go back, stop the server and run: ${restoreCommand(plan, kept)}`,
  ];
}

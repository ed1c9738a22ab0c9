import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  absolutePath,
  backUpStore,
  describeError,
  describeStore,
  findSqliteFile,
  openReadOnly,
  openStore,
} from '@ledger/store';
import { BackupFolder } from '../backups/backup-folder.js';
import { type BackupPlan, planBackups, restoreCommand } from '../backups/backup-plan.js';
import { makeRootIfNew, StoreBackups } from '../backups/store-backups.js';
import type { StoreOptions } from '../config/options.js';
import { carryOverFrom, describeCarriedOver } from '../recovery/carry-over.js';
import { askWhich, chooseBackup } from '../recovery/choose-backup.js';
import { restore } from '../recovery/restore.js';
import { runJob } from '../recovery/run-job.js';
import { withLedger } from '../recovery/with-ledger.js';

async function planFor(options: StoreOptions, task: string): Promise<BackupPlan> {
  const cannot = (reason: string) => new Error(`Cannot ${task} ${describeStore(options.store)}: ${reason}.`);
  const plan = await planBackups(options);
  if (!plan) throw cannot("this command is for SQLite files only, so use the database's own tools");
  // What root made here would be closed to the server.
  const owner = [plan.store, plan.root].filter(existsSync).map((path) => statSync(path).uid)[0];
  if (owner !== undefined && owner !== (process.getuid?.() ?? owner))
    throw cannot(`it belongs to the user ${owner}, so run this as that user, with: sudo -u '#${owner}'`);
  makeRootIfNew(plan);
  return plan;
}

export async function backUp(file: string | undefined, options: StoreOptions): Promise<void> {
  const done = (to: string) => console.log(`Backed up ${describeStore(options.store)} to ${to}`);
  if (file !== undefined) {
    done(await backUpStore(options.store, file));
    return;
  }
  const report = await runJob({ plan: await planFor(options, 'back up'), reason: 'manual' });
  if (report.file !== undefined) done(report.file);
  if (report.failures.length > 0) throw new Error(report.failures.join('\n'));
  if (report.file === undefined)
    console.log('The store has never had a campaign, so there is nothing to back up.');
}

function refuseFolder(plan: BackupPlan, file: string): void {
  if (!statSync(file, { throwIfNoEntry: false })?.isDirectory()) return;
  const { backups } = new BackupFolder(file);
  const advice = backups.length > 0 ? 'Choose a backup in it. The newest is first:' : 'Name a file.';
  throw askWhich(plan, `${file} is a folder. ${advice}`, backups);
}

/** Someone who is in the wrong folder, or has left out `--store`, would restore beside the store that they mean. */
async function refuseOtherPlace(plan: BackupPlan, file: string): Promise<void> {
  const folder = new BackupFolder(dirname(file));
  const origin = StoreBackups.all(plan, folder.path).find(({ folders }) =>
    folders.some(({ path }) => path === folder.path),
  );
  if (!origin || origin.store === plan.store || !(await origin.isStoreStillThere())) return;
  const { store } = origin;
  const there = restoreCommand({ store, isDefaultStore: false, root: folder.root, isRootNamed: true }, file);
  const here = restoreCommand({ ...plan, isDefaultStore: false }, file);
  throw new Error(
    `The backup is of ${store}, which is still there. To put it in that store's place, run:\n  ${there}\nTo make a second store here, run:\n  ${here}`,
  );
}

export async function restoreStore(typed: string | undefined, options: StoreOptions): Promise<void> {
  const plan = await planFor(options, 'restore');
  const passedOver: string[] = [];
  const file = typed === undefined ? await chooseBackup(plan, passedOver) : absolutePath(typed.trim());
  refuseFolder(plan, file);
  if (plan.isStoreRelative) await refuseOtherPlace(plan, file);
  const { lines, isComplete } = await restore(plan, file).catch((cause: unknown) => {
    const hint = /\.jsonl$/i.test(file) ? " An export of one campaign is restored on the admin's page." : '';
    throw new Error(`Cannot restore ${file} to ${plan.store}: ${describeError(cause)}.${hint}`, { cause });
  });
  console.log(
    [...passedOver, `Restored ${file} to ${plan.store}`, ...lines, 'Start the server as before.'].join('\n'),
  );
  if (!isComplete) process.exitCode = 1;
}

export async function carryOverInto(replaced: string, { store }: StoreOptions): Promise<void> {
  if (replaced.trim() === store.trim())
    throw new Error('Name the store that was in use, and give the restored one in --store.');
  const files = [replaced, store].map(findSqliteFile);
  const missing = files.find((file) => file !== undefined && !existsSync(file));
  if (missing) throw new Error(`There is no store at ${missing}.`);
  const carried = await withLedger(openStore(store), (restored) =>
    carryOverFrom(files[0] === undefined ? openStore(replaced) : openReadOnly(files[0]), restored),
  );
  console.log(
    describeCarriedOver(carried, describeStore(replaced)).join('\n') || 'There was nothing to carry over.',
  );
  if (carried.failures.length > 0) process.exitCode = 1;
}

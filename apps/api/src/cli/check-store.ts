import { accessSync, constants, existsSync } from 'node:fs';
import { describeError, makePrivateFolder } from '@ledger/store';
import { type BackupPlan, planBackups } from '../backups/backup-plan.js';
import { makeRootIfNew } from '../backups/store-backups.js';
import type { ServeOptions } from '../config/options.js';
import { prepareStore } from '../recovery/before-start.js';
import { findMissingStore } from '../recovery/missing-store.js';

/** Stops a start that would quietly leave the campaigns behind, and tells the operator of anything else amiss. */
export async function checkStore(options: ServeOptions, isDemo: boolean): Promise<void> {
  // Opening a store whose URL is wrong will say so.
  const plan = await planBackups(options).catch(() => undefined);
  if (!plan) return;
  if (plan.isRootNamed) checkWritable(plan, options.new === true && !existsSync(plan.store));
  const missing = options.new ? undefined : await findMissingStore(plan);
  // Another store is likely to be the one that was meant only if none was named, or one of its name from another folder.
  const meansAnother = plan.isDefaultStore || (plan.isStoreRelative && missing?.isNameKnown);
  if (missing && (missing.wasHere || (meansAnother && !isDemo)))
    throw new Error([...missing.lines, 'To make an empty store here instead, start with --new.'].join('\n'));
  const lines = missing ? [...missing.lines, 'Making an empty store here.'] : await prepareStore(plan);
  if (lines.length > 0) console.error(lines.join('\n'));
}

/** Play goes on while a disk is away, and the admin is told. */
function checkWritable(plan: BackupPlan, startsAfresh: boolean): void {
  const { root } = plan;
  try {
    if (startsAfresh) makePrivateFolder(root);
    else makeRootIfNew(plan);
    if (existsSync(root)) accessSync(root, constants.W_OK);
  } catch (cause) {
    const advice = 'Choose another with --backups.';
    throw new Error(`Cannot use the backups folder ${root}: ${describeError(cause)}. ${advice}`, { cause });
  }
}

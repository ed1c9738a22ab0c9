import { accessSync, constants } from 'node:fs';
import { describeError, makePrivateFolder } from '@ledger/store';
import { type BackupPlan, noteRoot, planBackups } from '../backups/backup-plan.js';
import type { ServeOptions } from '../config/options.js';
import { prepareStore } from '../recovery/before-start.js';
import { findMissingStore } from '../recovery/missing-store.js';

/** Stops a start that would quietly leave the campaigns behind, and tells the operator of anything else amiss. */
export async function checkStore(options: ServeOptions, isDemo: boolean): Promise<void> {
  // Opening a store whose URL is wrong will say so.
  const plan = await planBackups(options).catch(() => undefined);
  if (!plan) return;
  if (plan.isRootNamed) checkWritable(plan);
  const missing = options.new ? undefined : await findMissingStore(plan).catch(() => undefined);
  // Another store is likely to be the one that was meant only if none was named, or one of its name from another folder.
  const meansAnother = plan.isDefaultStore || (plan.isStoreRelative && missing?.isNameKnown);
  if (missing && (missing.wasHere || (meansAnother && !isDemo)))
    throw new Error([...missing.lines, 'To make an empty store here instead, start with --new.'].join('\n'));
  if (plan.isAutomatic) noteRoot(plan);
  const lines = missing ? [...missing.lines, 'Making an empty store here.'] : await prepareStore(plan);
  if (lines.length > 0) console.error(lines.join('\n'));
}

function checkWritable({ root }: BackupPlan): void {
  try {
    makePrivateFolder(root);
    accessSync(root, constants.W_OK);
  } catch (cause) {
    const advice = 'Choose another with --backups.';
    throw new Error(`Cannot use the backups folder ${root}: ${describeError(cause)}. ${advice}`, { cause });
  }
}

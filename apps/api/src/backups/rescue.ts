import { dirname, join } from 'node:path';
import { describeError, type StoreFile } from '@ledger/store';
import { BackupFolder, storeIdOf } from './backup-folder.js';
import { type BackupPlan, restoreCommand } from './backup-plan.js';
import { takeBackup } from './take-backup.js';

/**
 * Backs up a store whose file has been removed, through a connection that still has it open. The store refuses every
 * write by now, so nothing acknowledged is missed. It gives what to tell the operator.
 */
export async function rescueStore(source: StoreFile, plan: BackupPlan): Promise<string> {
  const removed = `The store ${plan.store} has been removed or replaced, so commands are refused.`;
  const id = storeIdOf(source);
  if (id === undefined) return `${removed} It had no campaign. Restart the server.`;
  const copyTo = async (root: string) => {
    const folder = await BackupFolder.of(
      { ...plan, root, isRootNamed: plan.isRootNamed && root === plan.root },
      id,
    );
    return folder.locked(() => takeBackup(source, folder, 'rescued'));
  };
  try {
    const { file } = await copyTo(plan.root).catch(() => copyTo(join(dirname(plan.store), 'backups')));
    return `${removed} All that it held has been saved. Stop the server, and run: ${restoreCommand(plan, file)}`;
  } catch (cause) {
    const advice = 'Mend that before you stop the server, which has the only copy.';
    throw new Error(`${removed} It cannot be saved in ${plan.root}: ${describeError(cause)}. ${advice}`, {
      cause,
    });
  }
}

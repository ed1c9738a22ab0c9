import { describeError, type StoreFile } from '@ledger/store';
import { storeIdOf } from './backup-folder.js';
import { type BackupPlan, restoreCommand, rootBeside } from './backup-plan.js';
import { withDestination } from './store-backups.js';
import { takeBackup } from './take-backup.js';

/**
 * Backs up a store whose file has been removed, through a connection that still has it open. The store refuses every
 * write by now, so nothing acknowledged is missed. It gives what to tell the operator.
 *
 * @param advice the last sentence of the error, if it cannot be saved
 */
export async function rescueStore(source: StoreFile, plan: BackupPlan, advice: string): Promise<string> {
  const removed = `The store ${plan.store} has been removed or replaced, so commands are refused.`;
  const id = storeIdOf(source);
  if (id === undefined) return `${removed} It had no campaign. Restart the server.`;
  const copyBy = (one: BackupPlan) => withDestination(one, id, (to) => takeBackup(source, to, 'rescued'));
  const beside = { ...plan, root: rootBeside(plan.store), isRootNamed: false };
  try {
    const { file } = await copyBy(plan).catch(() => copyBy(beside));
    return `${removed} All that it held has been saved. Stop the server, and run: ${restoreCommand(plan, file)}`;
  } catch (cause) {
    throw new Error(`${removed} It cannot be saved in ${plan.root}: ${describeError(cause)}. ${advice}`, {
      cause,
    });
  }
}

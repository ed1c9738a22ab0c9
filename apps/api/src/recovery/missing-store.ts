import { statSync } from 'node:fs';
import { type Backup, BackupFolder } from '../backups/backup-folder.js';
import { type BackupPlan, restoreCommand } from '../backups/backup-plan.js';

interface Found {
  readonly folder: BackupFolder;
  readonly backup: Backup;
  /** Where its store was when it was last backed up. */
  readonly store: string | undefined;
}

/** The newest backup of each store, the most recent first. */
export function findNewestBackups({ root }: BackupPlan): Found[] {
  return BackupFolder.allIn(root)
    .flatMap((folder) =>
      folder.backups.slice(0, 1).map((backup) => ({ folder, backup, store: folder.manifest?.store })),
    )
    .sort((one, other) => other.backup.at.localeCompare(one.backup.at));
}

export interface MissingStore {
  /** Whether the backups are of a store that was in this very place. */
  readonly wasHere: boolean;
  readonly lines: readonly string[];
}

/** What to tell someone who is about to make an empty store, if there are backups of one that they may have meant. */
export async function findMissingStore(plan: BackupPlan): Promise<MissingStore | undefined> {
  if (statSync(plan.store, { throwIfNoEntry: false })?.size) return undefined;
  const all = findNewestBackups(plan);
  const here = all.find(({ store }) => store === plan.store);
  const found = here ? [here] : all;
  if (found.length === 0) return undefined;
  const lines = [`There is no store at ${plan.store}.`];
  for (const { folder, backup, store = 'an unknown place' } of found) {
    const when = `${backup.at.slice(0, 16).replace('T', ' ')} UTC`;
    lines.push(
      !here && (await folder.isStoreStillThere())
        ? `There is one at ${store}, last backed up ${when}. To serve that, start in its folder as before.`
        : `The one that was ${here ? 'there' : `at ${store}`} was backed up ${when}. To get it back, run:\n  ${restoreCommand(plan, backup.file)}`,
    );
  }
  return { wasHere: here !== undefined, lines };
}

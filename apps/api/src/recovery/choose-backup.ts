import { describeError, StoreFile } from '@ledger/store';
import { type Backup, BackupFolder } from '../backups/backup-folder.js';
import { type BackupPlan, restoreCommand } from '../backups/backup-plan.js';

export const findFault = (path: string): Promise<string | undefined> =>
  StoreFile.reading(path, (file) => file.checkIntegrity()).then(() => undefined, describeError);

export const timeOf = ({ at }: Backup): string => `${at.slice(0, 16).replace('T', ' ')} UTC`;

/** The first backup whose file is still whole. It adds a line for each that it passes over. */
export async function firstIntact(backups: readonly Backup[], lines: string[]): Promise<Backup | undefined> {
  for (const backup of backups) {
    const fault = await findFault(backup.file);
    if (fault === undefined) return backup;
    lines.push(`Passing over ${backup.file}: ${fault}.`);
  }
  return undefined;
}

/** The folders of the stores that have been in this place, or else of each other store, the last backed up first. */
export function findCandidates({ root, store }: BackupPlan): { folders: BackupFolder[]; wereHere: boolean } {
  const all = BackupFolder.allIn(root).filter(({ backups }) => backups.length > 0);
  const here = all.filter(({ manifest }) => manifest?.store === store);
  if (here.length > 0) return { folders: here, wereHere: true };
  const isFirstOfItsStore = (one: BackupFolder) => all.find(({ storeId }) => storeId === one.storeId) === one;
  return { folders: all.filter(isFirstOfItsStore), wereHere: false };
}

/**
 * The backup to restore when none is named: the newest that can be read.
 *
 * @throws Error that lists the commands to choose from, if that may not be the one that is wanted
 */
export async function chooseBackup(plan: BackupPlan, lines: string[]): Promise<string> {
  const choose = (why: string, options: readonly Backup[]) =>
    new Error([why, ...options.map((one) => `  ${restoreCommand(plan, one.file)}`)].join('\n'));
  const { folders } = findCandidates(plan);
  if (folders.length > 1) {
    const newest = folders.flatMap(({ backups }) => backups.slice(0, 1));
    throw choose('There are backups of several stores. Choose one. The most recent is first:', newest);
  }
  const backups = folders[0]?.backups ?? [];
  const newest = await firstIntact(backups, lines);
  if (!newest) throw choose([...lines, `${plan.root} has no backup to restore. Name a file.`].join('\n'), []);
  const sound = newest.sound
    ? undefined
    : await firstIntact(
        backups.filter((one) => one.sound),
        [],
      );
  if (!sound) return newest.file;
  throw choose(
    `The newest backup has a damaged campaign, and the last sound one is from ${timeOf(sound)}. Choose one:`,
    [newest, sound],
  );
}

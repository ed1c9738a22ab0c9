import { basename } from 'node:path';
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

const firstOfEachStore = (folders: readonly BackupFolder[]) =>
  folders.filter((one) => folders.find(({ storeId }) => storeId === one.storeId) === one);

export const hasSameName = ({ manifest }: BackupFolder, { store }: BackupPlan): boolean =>
  basename(manifest?.store ?? '') === basename(store);

/** The newest folder of each store that has been in this place, and of each other that may be meant. The last backed up first. */
export function findCandidates(plan: BackupPlan): Record<'here' | 'elsewhere', BackupFolder[]> {
  const all = BackupFolder.all(plan).filter(({ backups }) => backups.length > 0);
  const here = firstOfEachStore(all.filter(({ manifest }) => manifest?.store === plan.store));
  const isOther = (one: BackupFolder) => !here.some(({ storeId }) => storeId === one.storeId);
  const mayBeMeant = (one: BackupFolder) => one.root === plan.root || hasSameName(one, plan);
  return { here, elsewhere: firstOfEachStore(all.filter(isOther).filter(mayBeMeant)) };
}

/** A store that is sound needs no restore, so whoever asks for one may well mean another that is gone. */
async function findMeant(plan: BackupPlan): Promise<BackupFolder[]> {
  const { here, elsewhere } = findCandidates(plan);
  if (here.length === 0) return elsewhere;
  const gone: BackupFolder[] = [];
  for (const folder of elsewhere) if (!(await folder.isStoreStillThere())) gone.push(folder);
  return gone.length > 0 && !(await findFault(plan.store)) ? [...gone, ...here] : here;
}

/** An error that lists a command for each backup. */
export function askWhich(plan: BackupPlan, why: string, options: readonly Backup[]): Error {
  return new Error([why, ...options.map(({ file }) => `  ${restoreCommand(plan, file)}`)].join('\n'));
}

/**
 * The backup to restore when none is named: the newest that can be read.
 *
 * @throws Error that lists the commands to choose from, if that may not be the one that is wanted
 */
export async function chooseBackup(plan: BackupPlan, lines: string[]): Promise<string> {
  const folders = await findMeant(plan);
  if (folders.length > 1) {
    const options = folders.flatMap(({ manifest, backups: [newest] }) =>
      newest
        ? `The one at ${manifest?.store ?? 'an unknown place'}, as of ${timeOf(newest)}:\n  ${restoreCommand(plan, newest.file)}`
        : [],
    );
    throw new Error(['There are backups of several stores. Choose one.', ...options].join('\n'));
  }
  const backups = folders[0]?.backups ?? [];
  const newest = await firstIntact(backups, lines);
  if (!newest) throw new Error([...lines, `${plan.root} has no backup to restore. Name a file.`].join('\n'));
  const sound = newest.sound
    ? undefined
    : await firstIntact(
        backups.filter((one) => one.sound),
        [],
      );
  if (!sound) return newest.file;
  throw askWhich(
    plan,
    `The newest backup has a damaged campaign, and the last sound one is from ${timeOf(sound)}. Choose one:`,
    [newest, sound],
  );
}

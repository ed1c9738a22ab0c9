import { basename } from 'node:path';
import { describeError, StoreFile } from '@ledger/store';
import type { Backup } from '../backups/backup-folder.js';
import { type BackupPlan, restoreCommand } from '../backups/backup-plan.js';
import { describeAway } from '../backups/reach.js';
import { StoreBackups } from '../backups/store-backups.js';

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

export const hasSameName = (one: { store: string }, other: { store: string }): boolean =>
  basename(one.store) === basename(other.store);

/** Each store that has been in this place, and each other that may be meant. The last backed up first. */
export function findCandidates(plan: BackupPlan): Record<'here' | 'elsewhere', StoreBackups[]> {
  const all = StoreBackups.all(plan).filter(({ backups }) => backups.length > 0);
  const here = all.filter(({ store }) => store === plan.store);
  const isOther = (one: StoreBackups) => !here.some(({ id }) => id === one.id);
  const mayBeMeant = (one: StoreBackups) =>
    one.folders.some(({ root }) => root === plan.root) || (plan.isStoreRelative && hasSameName(one, plan));
  return { here, elsewhere: all.filter(isOther).filter(mayBeMeant) };
}

/** A store that is sound needs no restore, so whoever asks for one may well mean another that is gone. */
async function findMeant(plan: BackupPlan): Promise<StoreBackups[]> {
  const { here, elsewhere } = findCandidates(plan);
  if (here.length === 0) return elsewhere;
  const gone: StoreBackups[] = [];
  for (const other of elsewhere) if (!(await other.isStoreStillThere())) gone.push(other);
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
  const meant = await findMeant(plan);
  if (meant.length > 1) {
    const options = meant.flatMap(({ store, backups: [newest] }) =>
      newest ? `The one at ${store}, as of ${timeOf(newest)}:\n  ${restoreCommand(plan, newest.file)}` : [],
    );
    throw new Error(['There are backups of several stores. Choose one.', ...options].join('\n'));
  }
  const { store, backups } = meant[0] ?? { store: plan.store, backups: [] };
  const away = describeAway(plan, store);
  if (away) throw askWhich(plan, `${away} Put it back, or name an earlier backup.`, backups.slice(0, 1));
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

import { existsSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  describeError,
  isInUse,
  makePrivateFolder,
  moveIntoPlace,
  openReadOnly,
  openStore,
  removeStaleLog,
  SIDE_FILES,
  StoreFile,
  withPartialFile,
} from '@ledger/store';
import { BackupFolder, keepAsReplaced, storeIdOf } from '../backups/backup-folder.js';
import type { BackupPlan } from '../backups/backup-plan.js';
import { describeAway } from '../backups/reach.js';
import { StoreBackups, withDestination } from '../backups/store-backups.js';
import { checkCopy, takeBackup } from '../backups/take-backup.js';
import { carryOverFrom, describeCarriedOver } from './carry-over.js';
import { findFault, firstIntact } from './choose-backup.js';
import { followMove } from './moved-store.js';
import { withLedger } from './with-ledger.js';

export interface Restored {
  /** For the operator. */
  readonly lines: readonly string[];
  /** Whether all was carried over that had to be. */
  readonly isComplete: boolean;
}

/** What has become of the store that was there. */
interface Replaced {
  /** A copy among its backups. */
  readonly kept?: string;
  readonly id?: string;
  /** Why it could not be copied, in which case its own files are kept. */
  readonly fault?: string;
}

/**
 * Puts a backup in a store's place, in one step once all is ready.
 *
 * @throws Error with a reason that can end a sentence, if the store has been left as it was
 */
export async function restore(plan: BackupPlan, file: string): Promise<Restored> {
  const store = existsSync(plan.store) ? realpathSync(plan.store) : plan.store;
  if (!existsSync(file)) throw new Error('that file does not exist');
  if (statSync(file).size === 0) throw new Error('that is an empty file');
  if (realpathSync(file) === store) throw new Error('that file is the store itself');
  const { faults } = await checkCopy(file);
  const id = await StoreFile.reading(file, storeIdOf);
  removeStaleLog(store);
  if (await isInUse(store))
    throw new Error('a server or another program has the store open, so stop it first');

  const lines = faults.map((one) => `In this backup: ${one}`);
  const fault = await findFault(plan.store);
  const origin = id === undefined ? undefined : findOrigin(plan, file, id);
  const inUse = origin && (await findInUse(origin, fault ? undefined : plan.store));
  const standIn = origin && !inUse ? await keepStandIn(origin, file, lines) : undefined;
  const replaced = await keepReplaced(plan, fault);
  const later = [
    replaced.id === id ? replaced.kept : undefined,
    inUse === plan.store ? undefined : inUse,
    standIn,
  ];
  const away = !inUse && describeAway(plan, origin?.store ?? plan.store, dirname(file));
  if (away) lines.push(`NOT carried over. ${away} Once it is back, give its newest backup to carry-over.`);
  let isComplete = !away;
  makePrivateFolder(dirname(store));
  await withPartialFile(store, async (partial) => {
    await StoreFile.reading(file, (backup) => backup.copyInto(partial));
    await withLedger(openStore(partial), async (restored) => {
      for (const source of later.filter((one) => one !== undefined)) {
        const carried = await carryOverFrom(openReadOnly(source), restored);
        lines.push(...describeCarriedOver(carried, source));
        isComplete &&= carried.failures.length === 0;
      }
    });
    if (replaced.kept) lines.push(`The store that it replaces is kept as ${replaced.kept}`);
    if (replaced.fault) lines.push(setAside(store, replaced.fault));
    for (const suffix of SIDE_FILES) rmSync(store + suffix, { force: true });
    moveIntoPlace(partial, store);
  });
  if (id !== undefined) lines.push(...(await backUpRestored(plan, id, origin)));
  return { lines, isComplete };
}

/** The backups of the store that the file is a backup of. One that was made by hand is taken for this place's, or the latest's. */
function findOrigin(plan: BackupPlan, file: string, id: string): StoreBackups | undefined {
  const all = StoreBackups.withId(plan, id, dirname(file));
  const store = new BackupFolder(dirname(file)).manifest?.store ?? plan.store;
  return all.find((one) => one.store === store) ?? all[0];
}

/** The store that knows of every revocation since, here or still in its own place. */
async function findInUse(origin: StoreBackups, intactHere: string | undefined): Promise<string | undefined> {
  const isCurrent = (path: string) =>
    StoreFile.reading(path, (one) => storeIdOf(one) === origin.id && origin.areContinuedBy(one));
  if (intactHere !== undefined && (await isCurrent(intactHere))) return intactHere;
  return !(await findFault(origin.store)) && (await isCurrent(origin.store)) ? origin.store : undefined;
}

/** Failing that, its newest backup stands in for it, and is kept as the store would be. */
async function keepStandIn(
  { backups }: StoreBackups,
  file: string,
  lines: string[],
): Promise<string | undefined> {
  const restored = backups.find((one) => realpathSync(one.file) === realpathSync(file));
  const newest = await firstIntact(
    backups.filter(({ number }) => number > (restored?.number ?? 0)),
    lines,
  );
  return newest && keepAsReplaced(newest);
}

async function keepReplaced(plan: BackupPlan, fault: string | undefined): Promise<Replaced> {
  if (!existsSync(plan.store)) return {};
  if (fault !== undefined) return { fault };
  return StoreFile.reading(plan.store, async (source) => {
    const id = storeIdOf(source);
    if (id === undefined) return {};
    await followMove(plan, source, id);
    return { id, kept: (await withDestination(plan, id, (to) => takeBackup(source, to, 'replaced'))).file };
  });
}

function setAside(store: string, fault: string): string {
  const aside = `${store}.unreadable-${Date.now()}`;
  for (const suffix of ['', ...SIDE_FILES])
    if (existsSync(store + suffix)) renameSync(store + suffix, aside + suffix);
  return `The store that it replaces cannot be read: ${fault}. It is kept as ${aside}, which deleting and redacting cannot reach, so remove it once you have no use for it.`;
}

/**
 * The restored store takes over the backups of one that is gone. Without a new backup, the next start would find it older
 * than the newest, and put that right by itself.
 */
async function backUpRestored(
  plan: BackupPlan,
  id: string,
  origin: StoreBackups | undefined,
): Promise<string[]> {
  try {
    if (origin && !(await origin.isStoreStillThere())) await origin.moveTo(plan.store);
    if (plan.isAutomatic || StoreBackups.of(plan, id).own.newest)
      await StoreFile.reading(plan.store, (source) =>
        withDestination(plan, id, (to) => takeBackup(source, to, 'restored')),
      );
    return [];
  } catch (error) {
    return [`The restored store could not be backed up to ${plan.root}: ${describeError(error)}.`];
  }
}

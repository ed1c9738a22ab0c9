import { StoreFile } from '@ledger/store';
import { endsAccess } from '../backups/access-records.js';
import type { Backup } from '../backups/backup-folder.js';
import { type BackupPlan, flagsOf, restoreCommand } from '../backups/backup-plan.js';
import { StoreBackups } from '../backups/store-backups.js';
import { commandLine } from '../config/command-line.js';
import { timeOf } from './choose-backup.js';
import { keepsErased } from './erase-backups.js';

/** The backups of each copy that is gone, if the store has none in this place yet. */
async function findLeftBehind(plan: BackupPlan, id: string): Promise<StoreBackups[]> {
  const { own, copies } = StoreBackups.of(plan, id);
  if (own.backups.length > 0) return [];
  const left: StoreBackups[] = [];
  for (const copy of copies) if (!(await copy.isStoreStillThere())) left.push(copy);
  return left;
}

/** A store that has moved takes its backups along. */
export async function followMove(plan: BackupPlan, source: StoreFile, id: string): Promise<void> {
  for (const left of await findLeftBehind(plan, id)) {
    // The copy that it parted from may go on from the same record, but has erased more.
    if (left.areContinuedBy(source) && !(left.hasParted && (await keepsErased(left, source))))
      return left.moveTo(plan.store);
  }
}

/** Of two that have each played on, it asks about the backup's whole history. One that is spoilt may have. */
function hasEndedAccess({ file }: Backup, source: StoreFile): Promise<boolean> {
  const last = source.lastRecord();
  return StoreFile.reading(file, async (later) => {
    const from = later.goesOnFrom(last) ? last.position : 0;
    return [...(await later.typesBetween(from, later.lastRecord().position))].some(endsAccess);
  }).catch(() => true);
}

/**
 * Gives lines for the operator if a store that is new here lacks what one that is gone had. It may be an old backup that
 * was copied here by hand, or the original of a copy that was tried and thrown away.
 *
 * @throws Error with whole sentences, if the other ended a key or erased something: only the host knows if that was meant
 */
export async function checkNotBehind(plan: BackupPlan, source: StoreFile, id: string): Promise<string[]> {
  const lines: string[] = [];
  for (const left of await findLeftBehind(plan, id)) {
    const { store, newest } = left;
    if (!newest || left.areContinuedBy(source)) continue;
    lines.push(
      `The store ${plan.store} lacks what a copy of it at ${store} had. That one is gone, and was backed up ${timeOf(newest)}.`,
      `To get it back in this one's place, run this with the server stopped:\n  ${restoreCommand(plan, newest.file)}`,
    );
    if (await hasEndedAccess(newest, source))
      throw new Error(
        [
          ...lines,
          'It may have revoked keys or erased things that this one still has. To carry only that over, with its new keys and campaigns, run:',
          `  ${commandLine('carry-over', newest.file, '--store', plan.store)}`,
          `After that, or to go on with this one as it is, run:\n  ${commandLine('backup', ...flagsOf(plan))}`,
        ].join('\n'),
      );
  }
  return lines;
}

import { statSync } from 'node:fs';
import { type BackupPlan, restoreCommand } from '../backups/backup-plan.js';
import { findCandidates, hasSameName, timeOf } from './choose-backup.js';

export interface MissingStore {
  /** Whether the backups are of a store that was in this very place. */
  readonly wasHere: boolean;
  /** Whether one is of a store with the same file name. */
  readonly isNameKnown: boolean;
  readonly lines: readonly string[];
}

/** What to tell someone who is about to make an empty store, if there are backups of one that they may have meant. */
export async function findMissingStore(plan: BackupPlan): Promise<MissingStore | undefined> {
  if (statSync(plan.store, { throwIfNoEntry: false })?.size) return undefined;
  const { here, elsewhere } = findCandidates(plan);
  const wereHere = here.length > 0;
  const folders = wereHere ? here : elsewhere;
  const isNameKnown = folders.some((folder) => hasSameName(folder, plan));
  const lines: string[] = [];
  for (const folder of folders) {
    const [backup] = folder.backups;
    // Whoever has turned backups off still needs to hear of a store that was saved from removal.
    if (!backup || !(plan.isAutomatic || (wereHere && backup.reason === 'rescued'))) continue;
    const [store, when] = [folder.manifest?.store ?? 'an unknown place', timeOf(backup)];
    lines.push(
      !wereHere && (await folder.isStoreStillThere())
        ? `There is one at ${store}, last backed up ${when}. To serve that, start in its folder as before.`
        : `The one that was ${wereHere ? 'there' : `at ${store}`} was backed up ${when}. To get it back, run:\n  ${restoreCommand(plan, backup.file)}`,
    );
  }
  return lines.length > 0
    ? { wasHere: wereHere, isNameKnown, lines: [`There is no store at ${plan.store}.`, ...lines] }
    : undefined;
}

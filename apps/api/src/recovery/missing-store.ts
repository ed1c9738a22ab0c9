import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { type BackupPlan, restoreCommand } from '../backups/backup-plan.js';
import { lastListed } from '../backups/folder-list.js';
import { describeAway } from '../backups/reach.js';
import { findCandidates, hasSameName, timeOf } from './choose-backup.js';

export interface MissingStore {
  /** Whether the backups are of a store that was in this very place. */
  readonly wasHere: boolean;
  /** Whether one is of a store with the same file name. */
  readonly isNameKnown: boolean;
  readonly lines: readonly string[];
}

/** Only a folder that the host has named is likely to be on a disk that will come back. */
function isThrownAway(plan: BackupPlan): boolean {
  const last = lastListed(plan, plan.store);
  return last !== undefined && plan.usualRoots.includes(dirname(last.folder)) && !existsSync(last.folder);
}

/** What to tell someone who is about to make an empty store, if there are backups of one that they may have meant. */
export async function findMissingStore(plan: BackupPlan): Promise<MissingStore | undefined> {
  if (statSync(plan.store, { throwIfNoEntry: false })?.size) return undefined;
  const none = `There is no store at ${plan.store}.`;
  const away = plan.isAutomatic && !isThrownAway(plan) && describeAway(plan, plan.store);
  if (away)
    return {
      wasHere: true,
      isNameKnown: true,
      lines: [none, `${away} Put it back, and run:\n  ${restoreCommand(plan)}`],
    };
  const { here, elsewhere } = findCandidates(plan);
  const wasHere = here.length > 0;
  const stores = wasHere ? here : elsewhere;
  const lines: string[] = [];
  for (const one of stores) {
    const [backup] = one.backups;
    // Whoever has turned backups off still needs to hear of a store that was saved from removal.
    if (!backup || !(plan.isAutomatic || (wasHere && backup.reason === 'rescued'))) continue;
    lines.push(
      !wasHere && (await one.isStoreStillThere())
        ? `There is one at ${one.store}, last backed up ${timeOf(backup)}. To serve that, start in its folder as before.`
        : `The one that was ${wasHere ? 'there' : `at ${one.store}`} was backed up ${timeOf(backup)}. To get it back, run:\n  ${restoreCommand(plan, backup.file)}`,
    );
  }
  const isNameKnown = stores.some((one) => hasSameName(one, plan));
  return lines.length > 0 ? { wasHere, isNameKnown, lines: [none, ...lines] } : undefined;
}

import type { StoreFile } from '@ledger/store';
import { BackupFolder, NOT_THERE } from './backup-folder.js';
import type { BackupPlan } from './backup-plan.js';
import { lastListed, listedFolders } from './folder-list.js';
import { StoreBackups } from './store-backups.js';

/**
 * Whether a store erases from the backups of a copy of it in another place. It does if that one is gone, and was either
 * its own earlier state or made from it. An original that played on may be lost, with its backups all there is of it.
 */
export async function erasesFrom(source: StoreFile, own: StoreBackups, copy: StoreBackups): Promise<boolean> {
  if (copy.hasParted || (await copy.isStoreStillThere())) return false;
  const isYounger = own.since !== undefined && copy.since !== undefined && copy.since > own.since;
  return isYounger || copy.areContinuedBy(source);
}

export interface OutOfReach {
  readonly folder: string;
  readonly detail: string;
}

/** The folders that may still hold what this store erases. */
export async function findOutOfReach(plan: BackupPlan, source: StoreFile, id: string): Promise<OutOfReach[]> {
  const found: OutOfReach[] = [];
  for (const folder of new Set(listedFolders(plan).map((one) => one.folder))) {
    const { storeId, whyUnreadable } = new BackupFolder(folder);
    if (storeId === id && whyUnreadable !== undefined && whyUnreadable !== NOT_THERE)
      found.push({ folder, detail: `It cannot be read: ${whyUnreadable}.` });
  }
  const { own, copies } = StoreBackups.of(plan, id);
  for (const copy of copies) {
    if (await erasesFrom(source, own, copy)) continue;
    const detail = (await copy.isStoreStillThere())
      ? `It belongs to the copy of this store at ${copy.store}.`
      : `It is all that is left of the copy of this store at ${copy.store}. Remove it if you have no use for that.`;
    found.push(...copy.folders.map(({ path }) => ({ folder: path, detail })));
  }
  return found;
}

/** A sentence, if a store's last backups cannot be read now, in their folder or wherever that has been moved to. */
export function describeAway(plan: BackupPlan, store: string, ...moreFolders: string[]): string | undefined {
  const last = lastListed(plan, store);
  if (!last) return undefined;
  const { storeId, whyUnreadable } = new BackupFolder(last.folder);
  if (whyUnreadable === undefined) return undefined;
  const found = StoreBackups.all(plan, ...moreFolders).find(
    (one) => one.id === storeId && one.store === store,
  );
  if (found && found.nextNumber > last.from) return undefined;
  return `The last backups of ${store} went to ${last.folder}, which cannot be read: ${whyUnreadable}.`;
}

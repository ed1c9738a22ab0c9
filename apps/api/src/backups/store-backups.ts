import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makePrivateFolder, StoreFile } from '@ledger/store';
import { type Backup, BackupFolder, storeIdOf } from './backup-folder.js';
import type { BackupPlan } from './backup-plan.js';
import { listedFolders, listFolder } from './folder-list.js';

/** The backups of a store in one place. It has a folder in each root that it has used, and a copy of it has others. */
export class StoreBackups {
  /** The last used first. */
  readonly folders: readonly BackupFolder[];

  private constructor(
    readonly id: string,
    /** Where the store is, or was. */
    readonly store: string,
    folders: readonly BackupFolder[],
  ) {
    this.folders = folders.toSorted((one, other) => other.lastNumber - one.lastNumber);
  }

  /** Of every store that is known to the plan's roots, or has one of the folders given. The last backed up first. */
  static all(plan: BackupPlan, ...more: string[]): StoreBackups[] {
    return StoreBackups.find(plan, more, () => true);
  }

  /** As `all`, for the copies of one store. It reads no other store's folders. */
  static withId(plan: BackupPlan, id: string, ...more: string[]): StoreBackups[] {
    return StoreBackups.find(plan, more, (storeId) => storeId === id);
  }

  private static find(plan: BackupPlan, more: string[], isWanted: (id: string) => boolean): StoreBackups[] {
    const listed = new Map(listedFolders(plan).map(({ folder, store }) => [folder, store]));
    const paths = [
      ...[plan.root, ...plan.usualRoots].flatMap(BackupFolder.pathsIn),
      ...listed.keys(),
      ...more,
    ];
    const stores = new Map<string, StoreBackups>();
    for (const path of new Set(paths)) {
      const folder = new BackupFolder(path);
      const { storeId } = folder;
      if (storeId === undefined || !isWanted(storeId) || folder.whyUnreadable !== undefined) continue;
      const store = folder.manifest?.store ?? listed.get(path) ?? plan.store;
      const key = `${storeId} ${store}`;
      stores.set(key, new StoreBackups(storeId, store, [...(stores.get(key)?.folders ?? []), folder]));
    }
    const lastAt = ({ backups }: StoreBackups) => backups[0]?.at ?? '';
    return [...stores.values()].sort((one, other) => lastAt(other).localeCompare(lastAt(one)));
  }

  /** Those of the plan's store, and those of its copies in other places. */
  static of(plan: BackupPlan, id: string): { own: StoreBackups; copies: StoreBackups[] } {
    const all = StoreBackups.withId(plan, id);
    const own = all.find(({ store }) => store === plan.store) ?? new StoreBackups(id, plan.store, []);
    return { own, copies: all.filter((one) => one !== own && one.backups.length > 0) };
  }

  /** Newest first. */
  get backups(): Backup[] {
    return this.folders.flatMap(({ backups }) => backups).sort((one, other) => other.number - one.number);
  }

  get newest(): BackupFolder['newest'] {
    return this.folders[0]?.newest;
  }

  /** They are numbered across the folders, so that no clock has to say which is the newest. */
  get nextNumber(): number {
    return (this.folders[0]?.lastNumber ?? 0) + 1;
  }

  /** When the first was made. */
  get since(): string | undefined {
    return this.folders.flatMap(({ manifest }) => manifest?.since ?? []).sort()[0];
  }

  /** Whether a copy has erased something while this store was there and kept it. */
  get hasParted(): boolean {
    return this.folders.some(({ hasParted }) => hasParted);
  }

  /** Whether a store has all that the newest backup had. */
  areContinuedBy(source: StoreFile): boolean {
    const { newest } = this;
    return newest === undefined || source.goesOnFrom(newest.last);
  }

  async isStoreStillThere(): Promise<boolean> {
    if (!existsSync(this.store)) return false;
    // One that cannot be read just now may well be the same.
    return (await StoreFile.reading(this.store, storeIdOf).catch(() => this.id)) === this.id;
  }

  /** Gives them to the store that has taken this one's place. */
  async moveTo(store: string): Promise<void> {
    for (const folder of this.folders)
      await folder.locked(() => {
        const { manifest } = folder;
        if (manifest) folder.writeManifest({ ...manifest, store });
      });
  }

  /** Where the next one goes. */
  folderIn(root: string): BackupFolder {
    const used = this.folders.find((folder) => folder.root === root);
    if (used) return used;
    for (let count = 1; ; count++) {
      const path = join(root, count === 1 ? `ledger-${this.id}` : `ledger-${this.id}-${count}`);
      if (!existsSync(path)) return new BackupFolder(path);
    }
  }
}

/** Where a backup is being added. */
export interface Destination {
  readonly folder: BackupFolder;
  readonly own: StoreBackups;
}

/** Holds the lock of the folder that the store's next backup goes to. */
export async function withDestination<T>(
  plan: BackupPlan,
  id: string,
  work: (destination: Destination) => Promise<T>,
): Promise<T> {
  if (plan.isRootNamed && !existsSync(plan.root)) throw new Error(`the backups folder ${plan.root} is gone`);
  const folder = StoreBackups.of(plan, id).own.folderIn(plan.root);
  makePrivateFolder(folder.path);
  return folder.locked(() => {
    // Another process may have added one while this waited.
    const { own } = StoreBackups.of(plan, id);
    listFolder(plan, folder.path, own.nextNumber);
    return work({ folder, own });
  });
}

/** A named root that has been used may be on a disk that is unplugged. One made in its place would hide that disk's backups. */
export function makeRootIfNew(plan: BackupPlan): void {
  const isUsed = listedFolders(plan).some(
    ({ store, folder }) => store === plan.store && dirname(folder) === plan.root,
  );
  if (plan.isRootNamed && !isUsed) makePrivateFolder(plan.root);
}

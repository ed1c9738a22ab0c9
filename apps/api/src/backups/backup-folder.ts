import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { makePrivateFolder, StoreFile, withFileLock } from '@ledger/store';
import { tryParseJson } from '@ledger/witness';
import { z } from 'zod';
import { type BackupName, parseName } from './backup-name.js';
import type { BackupPlan } from './backup-plan.js';

const FOLDER_NAME = /^ledger-([\da-f]{8})(?:-\d+)?$/;
const CAMPAIGN_PREFIX = 'campaign-';

/** How the newest backup was made. Erasing changes a backup's last record, so the file itself cannot say. */
const Manifest = z.object({
  store: z.string(),
  number: z.int(),
  last: z.object({ position: z.int(), id: z.string() }),
  release: z.string(),
});
export type Manifest = z.infer<typeof Manifest>;

export interface Backup extends BackupName {
  readonly file: string;
}

/**
 * What a store shares with all its copies, wherever they are moved: the start of its first campaign's random name. A
 * store that has never had a campaign has none, and nothing to back up.
 */
export const storeIdOf = (file: StoreFile): string | undefined =>
  file.firstStream(CAMPAIGN_PREFIX)?.slice(CAMPAIGN_PREFIX.length).slice(0, 8);

const namesIn = (folder: string) => (statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : []);

/** The backups of one store. */
export class BackupFolder {
  constructor(readonly path: string) {}

  /** The last backed up first. */
  static allIn(root: string): BackupFolder[] {
    const lastAt = ({ backups }: BackupFolder) => backups[0]?.at ?? '';
    return namesIn(root)
      .filter((name) => FOLDER_NAME.test(name))
      .map((name) => new BackupFolder(join(root, name)))
      .sort((one, other) => lastAt(other).localeCompare(lastAt(one)));
  }

  /** The folders of this store's copies that are gone, such as the one that it was copied from. Nothing else looks after them. */
  static async leftBehindBy({ root, store }: BackupPlan, id: string): Promise<BackupFolder[]> {
    const left: BackupFolder[] = [];
    for (const folder of BackupFolder.allIn(root))
      if (folder.storeId === id && folder.manifest?.store !== store && !(await folder.isStoreStillThere()))
        left.push(folder);
    return left;
  }

  /** A store that has moved keeps its folder. A copy that is used beside its original gets another. */
  static async of(plan: BackupPlan, id: string): Promise<BackupFolder> {
    const { root, store } = plan;
    const own = BackupFolder.allIn(root).find(
      ({ storeId, manifest }) => storeId === id && manifest?.store === store,
    );
    const found = own ?? (await BackupFolder.leftBehindBy(plan, id))[0];
    if (found) return found;
    for (let count = 1; ; count++) {
      const path = join(root, count === 1 ? `ledger-${id}` : `ledger-${id}-${count}`);
      if (!existsSync(path)) return new BackupFolder(path);
    }
  }

  get storeId(): string | undefined {
    return FOLDER_NAME.exec(basename(this.path))?.[1];
  }

  /** Newest first. */
  get backups(): Backup[] {
    return namesIn(this.path)
      .flatMap((name) => {
        const parsed = parseName(name);
        return parsed ? { ...parsed, file: join(this.path, name) } : [];
      })
      .sort((one, other) => other.number - one.number);
  }

  get manifest(): Manifest | undefined {
    const { manifestFile } = this;
    return existsSync(manifestFile)
      ? Manifest.safeParse(tryParseJson(readFileSync(manifestFile, 'utf8'))).data
      : undefined;
  }

  /** The newest backup with how it was made, unless someone has removed it. */
  get newest(): (Backup & Manifest) | undefined {
    const { manifest } = this;
    const backup = this.backups.find(({ number }) => number === manifest?.number);
    return backup && manifest && { ...backup, ...manifest };
  }

  async isStoreStillThere(): Promise<boolean> {
    const store = this.manifest?.store;
    if (store === undefined || !existsSync(store)) return false;
    // One that cannot be read just now may well be the same.
    return (await StoreFile.reading(store, storeIdOf).catch(() => this.storeId)) === this.storeId;
  }

  /** Servers that share a store, and the commands, take turns to change the folder. */
  locked<T>(work: () => Promise<T>): Promise<T> {
    makePrivateFolder(this.path);
    return withFileLock(join(this.path, 'lock'), work);
  }

  writeManifest(manifest: Manifest): void {
    const temporary = `${this.manifestFile}.new`;
    writeFileSync(temporary, `${JSON.stringify(manifest, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(temporary, this.manifestFile);
  }

  private get manifestFile(): string {
    return join(this.path, 'newest.json');
  }
}

import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { makePrivateFolder, StoreFile, withFileLock } from '@ledger/store';
import { tryParseJson } from '@ledger/witness';
import { z } from 'zod';
import { type BackupName, formatName, parseName } from './backup-name.js';
import { allRoots, type BackupPlan } from './backup-plan.js';
import { KEPT_FOR_GOOD } from './thinning.js';

const FOLDER_NAME = /^ledger-([\da-f]{8})(?:-\d+)?$/;
const PARTED =
  'A copy of this store has erased what this store kept, so no copy erases from these backups.\n';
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

const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);

/** The backups of one store. */
export class BackupFolder {
  constructor(
    readonly path: string,
    /** A root that was named may be on a disk that is unplugged. One made in its place would hide that disk's backups. */
    private readonly mayMakeRoot = false,
  ) {}

  /** Wherever `--backups` has had them go. The last backed up first. */
  static all(plan: BackupPlan): BackupFolder[] {
    const lastAt = ({ backups }: BackupFolder) => backups[0]?.at ?? '';
    const reached = ({ manifest }: BackupFolder) => manifest?.last.position ?? 0;
    return allRoots(plan)
      .flatMap((root) => namesIn(root).map((name) => new BackupFolder(join(root, name))))
      .filter(({ storeId }) => storeId !== undefined)
      .sort((one, other) => lastAt(other).localeCompare(lastAt(one)) || reached(other) - reached(one));
  }

  /** Those of a store and of all its copies. */
  static withId(plan: BackupPlan, id: string): BackupFolder[] {
    return BackupFolder.all(plan).filter(({ storeId }) => storeId === id);
  }

  /** Where the next backup goes. A store that has moved keeps its folder. A copy that is used beside its original gets another. */
  static async of(plan: BackupPlan, id: string): Promise<BackupFolder> {
    const { root, store } = plan;
    const folders = BackupFolder.withId(plan, id).filter((folder) => folder.root === root);
    const own = folders.find(({ manifest }) => manifest?.store === store);
    if (own) return own;
    const left: BackupFolder[] = [];
    for (const folder of folders) if (!(await folder.isStoreStillThere())) left.push(folder);
    // If a store and its copy have both moved, each must find its own.
    const isContinued = (source: StoreFile) => left.find((folder) => folder.isContinuedBy(source));
    const found =
      left.length > 1 ? await StoreFile.reading(store, isContinued).catch(() => undefined) : undefined;
    if (left[0]) return found ?? left[0];
    for (let count = 1; ; count++) {
      const path = join(root, count === 1 ? `ledger-${id}` : `ledger-${id}-${count}`);
      if (!existsSync(path)) return new BackupFolder(path, !plan.isRootNamed);
    }
  }

  get root(): string {
    return dirname(this.path);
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

  /** Whether a store has all that the newest backup had. */
  isContinuedBy(source: StoreFile): boolean {
    const last = this.manifest?.last;
    return last === undefined || source.goesOnFrom(last);
  }

  /** Whether a copy has erased something while this folder's store was there and kept it. */
  get hasParted(): boolean {
    return existsSync(this.partedFile);
  }

  markParted(): void {
    writeFileSync(this.partedFile, PARTED, { mode: 0o600 });
  }

  /** Renames a backup that stands for a replaced store, so that it is never thinned out. It gives the new name. */
  keepAsReplaced(backup: Backup): string {
    if (KEPT_FOR_GOOD.includes(backup.reason)) return backup.file;
    const kept = join(this.path, formatName({ ...backup, reason: 'replaced' }));
    renameSync(backup.file, kept);
    return kept;
  }

  async isStoreStillThere(): Promise<boolean> {
    const store = this.manifest?.store;
    if (store === undefined || !existsSync(store)) return false;
    // One that cannot be read just now may well be the same.
    return (await StoreFile.reading(store, storeIdOf).catch(() => this.storeId)) === this.storeId;
  }

  /** Servers that share a store, and the commands, take turns to change the folder. */
  async locked<T>(work: () => Promise<T>): Promise<T> {
    if (!this.mayMakeRoot && !existsSync(this.root)) throw new Error('the folder is gone');
    makePrivateFolder(this.path);
    return withFileLock(join(this.path, 'lock'), work);
  }

  writeManifest(manifest: Manifest): void {
    const temporary = `${this.manifestFile}.new`;
    writeFileSync(temporary, `${JSON.stringify(manifest, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(temporary, this.manifestFile);
  }

  private get partedFile(): string {
    return join(this.path, 'parted.txt');
  }

  private get manifestFile(): string {
    return join(this.path, 'newest.json');
  }
}

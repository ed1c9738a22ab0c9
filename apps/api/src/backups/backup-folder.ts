import {
  accessSync,
  constants,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describeError, type StoreFile, withFileLock } from '@ledger/store';
import { z } from 'zod';
import { type BackupName, formatName, parseName } from './backup-name.js';
import { KEPT_FOR_GOOD } from './thinning.js';

const FOLDER_NAME = /^ledger-([\da-f]{8})(?:-\d+)?$/;
const PARTED =
  'A copy of this store has erased what this store kept, so no copy erases from these backups.\n';
const CAMPAIGN_PREFIX = 'campaign-';

export const NOT_THERE = 'it is not there';

/** How the newest backup was made. Erasing changes a backup's last record, so the file itself cannot say. */
const Manifest = z.object({
  store: z.string(),
  number: z.int(),
  last: z.object({ position: z.int(), id: z.string() }),
  release: z.string(),
  /** When the store's first backup was made, which may since have been thinned out. */
  since: z.string(),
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

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** The backups that one store has in one root. */
export class BackupFolder {
  constructor(readonly path: string) {}

  static pathsIn = (root: string): string[] => namesIn(root).map((name) => join(root, name));

  get root(): string {
    return dirname(this.path);
  }

  get storeId(): string | undefined {
    return FOLDER_NAME.exec(basename(this.path))?.[1];
  }

  /** A reason that can end a sentence. */
  get whyUnreadable(): string | undefined {
    try {
      accessSync(this.path, constants.R_OK | constants.X_OK);
      return undefined;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'ENOENT' ? NOT_THERE : describeError(error);
    }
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
    try {
      return Manifest.parse(JSON.parse(readFileSync(this.manifestFile, 'utf8')));
    } catch {
      return undefined;
    }
  }

  /** The newest backup with how it was made, unless someone has removed it. */
  get newest(): (Backup & Manifest) | undefined {
    const { manifest } = this;
    const backup = this.backups.find(({ number }) => number === manifest?.number);
    return backup && manifest && { ...backup, ...manifest };
  }

  get lastNumber(): number {
    return Math.max(this.backups[0]?.number ?? 0, this.manifest?.number ?? 0);
  }

  get hasParted(): boolean {
    return existsSync(this.partedFile);
  }

  markParted(): void {
    writeFileSync(this.partedFile, PARTED, { mode: 0o600 });
  }

  /** Servers that share a store, and the commands, take turns to change the folder. */
  async locked<T>(work: () => T | Promise<T>): Promise<T> {
    return withFileLock(join(this.path, 'lock'), async () => work());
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

/** Renames a backup that stands for a replaced store, so that it is never thinned out. It gives the new name. */
export function keepAsReplaced(backup: Backup): string {
  if (KEPT_FOR_GOOD.includes(backup.reason)) return backup.file;
  const kept = join(dirname(backup.file), formatName({ ...backup, reason: 'replaced' }));
  renameSync(backup.file, kept);
  return kept;
}

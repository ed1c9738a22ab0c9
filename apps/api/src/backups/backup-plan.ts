import { dirname, isAbsolute, join } from 'node:path';
import { absolutePath, findSqliteFile } from '@ledger/store';
import { commandLine } from '../config/command-line.js';
import { DEFAULT_STORE, type StoreOptions } from '../config/options.js';

/** Where a SQLite store is, and where its backups go. */
export interface BackupPlan {
  readonly store: string;
  readonly isDefaultStore: boolean;
  /** Whether a start in another folder would mean another file. */
  readonly isStoreRelative: boolean;
  /** It has a folder for each store. */
  readonly root: string;
  readonly isRootNamed: boolean;
  /** Where a start with other flags, or in another folder, looks for backups. */
  readonly usualRoots: readonly string[];
  /** If not, the folder still takes a store that is rescued or replaced, and erasing still reaches it. */
  readonly isAutomatic: boolean;
}

export const rootBeside = (store: string): string => join(dirname(store), 'backups');

/** It gives nothing for a store that is not a SQLite file. */
export async function planBackups(options: StoreOptions): Promise<BackupPlan | undefined> {
  const store = findSqliteFile(options.store);
  if (store === undefined) return undefined;
  const { backups } = options;
  const isDefaultStore = store === absolutePath(DEFAULT_STORE);
  const named = backups === undefined || backups === 'off' ? undefined : absolutePath(backups);
  const isInDefaultFolder = dirname(store) === dirname(absolutePath(DEFAULT_STORE));
  const beside = rootBeside(store);
  return {
    store,
    isDefaultStore,
    isStoreRelative: !isAbsolute(options.store),
    root: named ?? (isInDefaultFolder ? await usersRoot() : beside),
    isRootNamed: named !== undefined,
    usualRoots: [isInDefaultFolder ? [] : beside, await usersRoot().catch(() => [])].flat(),
    isAutomatic: backups !== 'off',
  };
}

/** The default folder is often in a checkout, which people clean and delete. */
async function usersRoot(): Promise<string> {
  // It is loaded only now, since it fails for a user who has no home.
  const { default: envPaths } = await import('env-paths');
  return join(envPaths('campaign-ledger', { suffix: '' }).data, 'backups');
}

type Flags = Pick<BackupPlan, 'store' | 'isDefaultStore' | 'root' | 'isRootNamed'>;

export const flagsOf = ({ store, isDefaultStore, root, isRootNamed }: Flags): string[] =>
  [isDefaultStore ? [] : ['--store', store], isRootNamed ? ['--backups', root] : []].flat();

export const restoreCommand = (flags: Flags, file?: string): string =>
  commandLine('restore', ...[file ?? [], flagsOf(flags)].flat());

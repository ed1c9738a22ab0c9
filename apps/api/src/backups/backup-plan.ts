import { dirname, join } from 'node:path';
import { absolutePath, findSqliteFile } from '@ledger/store';
import { commandLine } from '../config/command-line.js';
import { DEFAULT_STORE, type StoreOptions } from '../config/options.js';

/** Where a SQLite store is, and where its backups go. */
export interface BackupPlan {
  readonly store: string;
  readonly isDefaultStore: boolean;
  /** It has a folder for each store. */
  readonly root: string;
  readonly isRootNamed: boolean;
  /** If not, the folder still takes a store that is rescued or replaced, and erasing still reaches it. */
  readonly isAutomatic: boolean;
}

/** It gives nothing for a store that is not a SQLite file. */
export async function planBackups(options: StoreOptions): Promise<BackupPlan | undefined> {
  const store = findSqliteFile(options.store);
  if (store === undefined) return undefined;
  const { backups } = options;
  const isDefaultStore = store === absolutePath(DEFAULT_STORE);
  const named = backups === undefined || backups === 'off' ? undefined : absolutePath(backups);
  const isInDefaultFolder = dirname(store) === dirname(absolutePath(DEFAULT_STORE));
  const root = named ?? join(isInDefaultFolder ? await userDataFolder() : dirname(store), 'backups');
  return { store, isDefaultStore, root, isRootNamed: named !== undefined, isAutomatic: backups !== 'off' };
}

/** The default folder is often in a checkout, which people clean and delete. */
async function userDataFolder(): Promise<string> {
  // It is loaded only now, since it fails for a user who has no home.
  const { default: envPaths } = await import('env-paths');
  return envPaths('campaign-ledger', { suffix: '' }).data;
}

export function restoreCommand(
  { store, isDefaultStore, root, isRootNamed }: BackupPlan,
  file?: string,
): string {
  const flags = [isDefaultStore ? [] : ['--store', store], isRootNamed ? ['--backups', root] : []];
  return commandLine('restore', ...[file ?? [], ...flags].flat());
}

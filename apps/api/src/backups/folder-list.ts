import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makePrivateFolder } from '@ledger/store';
import { tryParseJson } from '@ledger/witness';
import { z } from 'zod';
import type { BackupPlan } from './backup-plan.js';

// Each usual root lists where backups have gone. So erasing and restoring find them whatever the flags say now and when
// the store is gone, and can tell a disk that is away from one that never had any.

/** A store's backups have gone to a folder, from the one with this number on. */
const Listed = z.object({ store: z.string(), folder: z.string(), from: z.int() });
type Listed = z.infer<typeof Listed>;

const listIn = (root: string) => join(root, 'folders.jsonl');

function readList(root: string): Listed[] {
  try {
    const lines = readFileSync(listIn(root), 'utf8').split(/[\r\n]/);
    return lines.flatMap((line) => Listed.safeParse(tryParseJson(line.trim())).data ?? []);
  } catch {
    return [];
  }
}

/** The last used is last. */
export const listedFolders = ({ usualRoots }: BackupPlan): Listed[] => usualRoots.flatMap(readList);

export const lastListed = (plan: BackupPlan, store: string): Listed | undefined =>
  listedFolders(plan).findLast((one) => one.store === store);

export function listFolder({ store, usualRoots }: BackupPlan, folder: string, from: number): void {
  for (const root of usualRoots) {
    if (readList(root).findLast((one) => one.store === store)?.folder === folder) continue;
    try {
      makePrivateFolder(root);
      // The line break comes first, since an editor may have dropped the last one.
      appendFileSync(listIn(root), `\n${JSON.stringify({ store, folder, from })}`, { mode: 0o600 });
    } catch {
      // That it cannot be written may be the very reason why another root was named.
    }
  }
}

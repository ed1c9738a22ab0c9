import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makePrivateFolder } from '@ledger/store';

// A usual folder for backups lists the others that have been used in its place. So erasing and restoring find them
// whatever `--backups` says now, and even when the store is gone.

const listIn = (usual: string) => join(usual, 'other-folders.txt');

/** The usual folder, and those that it lists. */
export function rootsKnownTo(usual: string): string[] {
  try {
    const lines = readFileSync(listIn(usual), 'utf8').split(/[\r\n]/);
    return [usual, ...lines.map((line) => line.trim()).filter(Boolean)];
  } catch {
    return [usual];
  }
}

export function listRoot(root: string, usual: string): void {
  if (rootsKnownTo(usual).includes(root)) return;
  try {
    makePrivateFolder(usual);
    appendFileSync(listIn(usual), `${root}\n`, { mode: 0o600 });
  } catch {
    // That it cannot be written may be the very reason why another folder was named.
  }
}

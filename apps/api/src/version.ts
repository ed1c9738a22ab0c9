import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Holds `apps` and `libs`: the checkout when run from source, and otherwise `dist`. */
export const CODE_ROOT = join(dirname(fileURLToPath(import.meta.url)), '../../..');

export function packageVersion(): string {
  const manifest = [CODE_ROOT, dirname(CODE_ROOT)]
    .map((folder) => join(folder, 'package.json'))
    .find(existsSync);
  return (JSON.parse(readFileSync(manifest ?? '', 'utf8')) as { version: string }).version;
}

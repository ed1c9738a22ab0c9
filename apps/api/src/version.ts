import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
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

/** A hash of the libraries' code. Caches are keyed by it, so nobody has to remember to raise a number. */
export function codeVersion(): string {
  const libs = join(CODE_ROOT, 'libs');
  const files = readdirSync(libs, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /(?<!\.d)\.[jt]s$/.test(file),
  );
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(readFileSync(join(libs, file)));
  return hash.digest('hex');
}

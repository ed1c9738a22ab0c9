import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isOutside, type Rulebook } from '@ledger/rulebook';
import { CODE_ROOT } from '../version.js';

/** A golden test fails if these games' snapshots or rows change under one version. */
const TESTED_GAMES = 'trump,donnerjack,ethnis';

/**
 * What the caches depend on beside their own versions. Nothing tells when another game's state or sentences have
 * changed, so a server that has other games compiled in goes by a hash of its code.
 */
export function codeVersion({ games }: Rulebook, root = CODE_ROOT): string {
  const builtIn = games.filter((game) => !isOutside(game));
  if (builtIn.map(({ name }) => name).join() === TESTED_GAMES) return '';
  const hash = createHash('sha256');
  for (const folder of ['apps', 'libs'].map((name) => join(root, name)).filter(existsSync))
    for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort())
      if (/\.[jt]s$/.test(file)) hash.update(readFileSync(join(folder, file)));
  return hash.digest('hex');
}

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Rulebook } from '@ledger/rulebook';
import { scratchFolder } from '@test/server';
import { rulebook } from '../rulebook.js';
import { codeVersion } from './code-version.js';

const luck = { name: 'luck', title: 'Luck', definitions: [] };

it.each([
  ['stays the same for our games', rulebook.games, 1],
  ['follows the code when a game is added', [...rulebook.games, luck], 2],
  ['follows the code when a game is left out', rulebook.games.slice(1), 2],
])('%s', (_, games, versions) => {
  const root = scratchFolder();
  mkdirSync(join(root, 'libs/luck'), { recursive: true });
  const found = ['spent + 1', 'spent + 2', 'spent + 1'].map((code) => {
    writeFileSync(join(root, 'libs/luck/index.js'), code);
    return codeVersion(new Rulebook(rulebook.base, games), root);
  });
  rmSync(root, { recursive: true });
  expect(new Set(found).size).toBe(versions);
});

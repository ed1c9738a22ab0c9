import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The files in a folder and its subfolders whose bytes hold a word, in any letter case. */
export const filesHolding = (word: string, folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => statSync(join(folder, file)).isFile())
    .filter((file) => readFileSync(join(folder, file), 'latin1').toLowerCase().includes(word.toLowerCase()));

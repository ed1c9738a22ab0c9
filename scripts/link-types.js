// The Nest CLI makes `@ledger/dice` a relative path in the imports of a declaration file, but not in a type that
// TypeScript inferred, nor in a `declare module`. An installed package knows no such name.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const LIBS = 'dist/libs';

for (const file of readdirSync(LIBS, { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
  const up = '../'.repeat(file.split(/[\\/]/).length - 1);
  const types = readFileSync(join(LIBS, file), 'utf8');
  writeFileSync(join(LIBS, file), types.replace(/(?<=["'])@ledger\/(\w+)(?=["'])/g, `${up}$1/src/index.js`));
}

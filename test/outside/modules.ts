import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from '@test/server';

const POTS = new URL('./pots.js', import.meta.url).href;

/** The source of a module whose default export is this expression, which may use `pots` and the `rules`. */
export const exporting = (expression: string) =>
  `import * as rules from 'campaign-ledger/rules';\nimport { pots } from '${POTS}';\nexport default ${expression};\n`;

/** A folder for the suite's modules, with no campaign-ledger installed in it. `write` gives the file's path. */
export function withModules() {
  const folder = scratchFolder();
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  function write(name: string, text: string) {
    const file = join(folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
  }
  write('package.json', '{"type": "module"}');
  return { folder, write };
}

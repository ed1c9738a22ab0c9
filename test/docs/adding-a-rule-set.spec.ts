// test/package/lowtide.spec.ts follows the page's steps on an installed package.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as rules from '@ledger/rules';
import * as testing from '@ledger/testing';
import { GUIDE, guideFiles } from '@test/rule-set-guide';

const EXAMPLE = 'examples/lowtide';

/** What trying the example in place leaves there. */
const MADE = /^(node_modules|dist|data|package-lock\.json)\b/;

it('builds the example, file for file', () => {
  // Prettier lays a package.json out in its own way.
  const comparable = ([file, text]) => [file, file === 'package.json' ? JSON.parse(text) : text];
  const example = readdirSync(EXAMPLE, { recursive: true, encoding: 'utf8' })
    .filter((file) => !MADE.test(file) && statSync(join(EXAMPLE, file)).isFile())
    .map((file) => [file, readFileSync(join(EXAMPLE, file), 'utf8')]);
  expect(Object.fromEntries(Object.entries(guideFiles()).map(comparable))).toEqual(
    Object.fromEntries(example.map(comparable)),
  );
});

it("lists in its reference's tables only names that are exported", () => {
  const [, reference] = readFileSync(GUIDE, 'utf8').split('\n## Reference\n');
  const firstCells = [...reference.matchAll(/^\| (`.*?) \|/gm)].map(([, cell]) => cell).join();
  const names = [...firstCells.matchAll(/`(?:await |@)?(\w+)(?:\(.*?)?`/g)].map(([, name]) => name);
  const exists = (name) => name in rules || name in testing || name in testing.RulesTable.prototype;
  expect(names.length).toBeGreaterThan(100);
  // One is a column's heading, and the other a module's own export.
  expect(names.filter((name) => !exists(name))).toEqual(['REFUSALS', 'sender']);
});

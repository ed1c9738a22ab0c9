import { readdirSync, readFileSync } from 'node:fs';
import { rulebook } from '../../apps/api/src/rulebook.js';

const read = (file: string) => readFileSync(file, 'utf8');
const squeezed = (text: string) => text.replace(/\s+/g, '');

const page = read('docs/architecture.md');

it('shows only code that is in the libraries, word for word', () => {
  const source = readdirSync('libs', { recursive: true, encoding: 'utf8' })
    .filter((file) => /^(projections|rulebook|table)\/.*(?<!\.spec)\.ts$/.test(file))
    .map((file) => squeezed(read(`libs/${file}`)))
    .join('');
  const blocks = [...page.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
  expect(blocks.length).toBeGreaterThan(4);
  expect(blocks.filter((code) => !source.includes(squeezed(code)))).toEqual([]);
});

it('names every layer of the ledger', () => {
  const folders = readdirSync('libs/ledger/src').filter((name) => !name.includes('.'));
  expect(folders.filter((folder) => !page.includes(`\`${folder}\``))).toEqual([]);
});

it('lists every change to a released rule, under its version and in the words of its definition', () => {
  const listed = read('docs/rules-versions.md')
    .split(/^## Version /m)
    .flatMap((section) =>
      [...section.matchAll(/^\| `([a-z0-9.-]+)` +\| (.*?) +\|$/gm)].map(([, name, summary]) => [
        parseInt(section),
        name,
        summary,
      ]),
    );
  expect(listed.sort()).toEqual(
    rulebook.changes.map(({ since, name, summary }) => [since, name, summary]).sort(),
  );
});

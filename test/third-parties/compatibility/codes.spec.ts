import { readFileSync } from 'node:fs';
import { breaksBetween } from './breaks.js';

const read = (file: string) => JSON.parse(readFileSync(file, 'utf8'));
const listed: string[] = read('dist/openapi.json').components.schemas.ProblemCode.enum;

it('lists the codes of each library and rule set, once each', () => {
  const samples = [
    'archived',
    'not-enough-xp',
    'no-gate',
    'no-auction',
    'no-trial',
    'stale',
    'sheet-closed',
    'invalid-file',
    'missing-key',
  ];
  expect(listed).toEqual(expect.arrayContaining(samples));
  expect(listed).toEqual([...new Set(listed)].sort());
});

// That release's document does not list its codes.
it('still has every code of the first release', () => {
  expect(read('test/golden/first-release-codes.json').filter((code) => !listed.includes(code))).toEqual([]);
});

it('finds that a code of a later release is gone, and lets a new one through', () => {
  const listing = (...codes) => ({
    components: { schemas: { ProblemCode: { type: 'string', enum: codes } } },
  });
  expect(breaksBetween(listing('stale', 'busy'), listing('stale', 'asleep'))).toEqual([
    'schema ProblemCode no longer has "busy"',
  ]);
});

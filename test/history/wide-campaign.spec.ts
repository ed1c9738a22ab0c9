import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openCache } from '@ledger/store';
import { findCharacter } from '@ledger/table';
import { LedgerTable } from '@test/ledger-table';
import { scratchFolder } from '@test/server';

const CAST = 700;
const AWARDS = 1400;

/** The rows of the cache file, kept where the test can count and lose them. */
const rows = new Map<string, string>();
const cache = {
  get: (key) => rows.get(key),
  set: (key, text) => void rows.set(key, text),
  close: () => undefined,
};
const blockRows = () => [...rows].filter(([key]) => key.includes('/block/'));
const lengthOf = (some) => some.reduce((sum, [, text]) => sum + text.length, 0);

let table: LedgerTable;
let start: number;

/** Award n is entry start + n, and gives n XP to one of ten characters. */
const xpAt = async (awards?: number) =>
  findCharacter((await table.read('gm', awards && start + awards)).state, 'c0').xp;

beforeAll(async () => {
  table = await LedgerTable.create({ cache });
  const each = (count, send) => Promise.all(Array.from({ length: count }, (_, index) => send(index)));
  start = (await each(CAST, (n) => table.send('gm', 'character.create', { name: `c${n}` }))).at(-1).seq;
  await each(AWARDS, (n) =>
    table.send('gm', 'character.award-xp', { character: `c${(n + 1) % 10}`, amount: n + 1 }),
  );
});
afterAll(() => table.close());

async function expectThePast() {
  // The awards to c0 are 10, 20, 30 and so on.
  expect([await xpAt(1395), await xpAt(705), await xpAt(25), await xpAt()]).toEqual([
    97_300, 24_850, 30, 98_700,
  ]);
}

it('checkpoints a large cast by what changed, and reads it back after a restart', async () => {
  const whole = JSON.stringify((await table.read()).state).length;
  const ofAwards = blockRows().slice(-10);
  expect(lengthOf(ofAwards)).toBeLessThan(1.5 * whole);
  await table.restart();
  await expectThePast();
});

it('keeps one row for each block through deep undos and redos, and serves the past of each', async () => {
  const before = lengthOf(blockRows());
  for (const award of [10, 300, 600, 900]) {
    const undo = await table.send('gm', 'ledger.undo', { entry: start + award });
    expect(await xpAt()).toBe(98_700 - award);
    await table.send('gm', 'ledger.redo');
    await table.restart();
    expect(await xpAt(undo.seq - start)).toBe(98_700 - award);
    await expectThePast();
  }
  expect(blockRows()).toHaveLength(Math.floor((start + AWARDS + 8) / 64));
  expect(lengthOf(blockRows())).toBeLessThan(2 * before);
});

it('gives the same past when the rows that patches rest on are lost', async () => {
  for (const [index, [key]] of blockRows().entries()) if (index % 4 === 1) rows.delete(key);
  await table.restart();
  await expectThePast();
});

describe('the cache file', () => {
  const folder = scratchFolder();
  const path = join(folder, 'cache');
  afterAll(() => rmSync(folder, { recursive: true }));

  function fill(version: string, prefix: string, limit?: number) {
    const file = openCache(path, version, limit);
    for (let row = 0; row < 200; row++) file.set(`${prefix}${row}`, 'x'.repeat(50_000));
    file.close();
    return statSync(path).size;
  }

  it('stays near its limit by dropping the oldest rows', () => {
    expect(fill('one', 'a', 2_000_000)).toBeLessThan(3_000_000);
    const file = openCache(path, 'one');
    expect([file.get('a0'), file.get('a199')?.length]).toEqual([undefined, 50_000]);
    file.close();
  });

  it('gives the room of what other code wrote to the next', () => {
    expect(fill('two', 'b')).toBe(fill('three', 'c'));
  });
});

import { showItem, verifyStored } from '@ledger/ledger';
import { writeRecap } from '@ledger/projections';
import { NO_CACHE } from '@ledger/store';
import { LedgerTable } from '@test/ledger-table';
import { rulebook } from '../../apps/api/src/rulebook.js';

const time = (text: string) => new Date(`${text}Z`);
const FIRST_EVENING = '2026-03-07T19:00';

let now: Date;
let table: LedgerTable;

/** The clock and the cache file are doubles. Corwin has 40 hit points. */
async function begin(clock = FIRST_EVENING) {
  now = time(clock);
  const saved = new Map();
  const cache = { ...NO_CACHE, get: (key) => saved.get(key), set: (key, text) => void saved.set(key, text) };
  table = await LedgerTable.create({ now: () => now, cache });
  await table.send('gm', 'character.create', { name: 'Corwin', hitPoints: 40 });
}

/** Gives the time that the entry was dated with. */
async function send(clock: string, command: string, input = {}) {
  now = time(clock);
  return (await table.send('gm', command, input)).at.slice(0, 16);
}

const damage = (clock: string, amount: number) =>
  send(clock, 'character.damage', { character: 'corwin', amount });

const hitPointsAt = (...clocks: string[]) =>
  Promise.all(
    clocks.map(async (clock) => {
      const reader = await table.read('gm', time(clock));
      return (await showItem(reader, rulebook.views.get('characters'), 'corwin')).hitPoints.current;
    }),
  );

const lastPlayed = async () =>
  (await table.ledger.summaryOf((await table.ledger.listings())[0])).at.slice(0, 16);

const dateline = async (session: number) => (await writeRecap(await table.read(), session)).split('\n')[2];

afterEach(async () => {
  expect((await verifyStored(await table.read())).fault).toBe(null);
  await table.close();
});

describe('a clock that was far ahead', () => {
  it('dates only the entries that were made under it', async () => {
    await begin();
    await damage('2099-01-01T00:00', 1);
    expect(await damage('2026-03-07T20:00', 2)).toBe('2026-03-07T20:00');
    await damage('2026-03-07T21:00', 4);
    const asked = [
      FIRST_EVENING,
      '2026-03-07T19:59',
      '2026-03-07T20:00',
      '2026-03-07T21:00',
      '2100-01-01T00:00',
    ];
    expect(await hitPointsAt(...asked)).toEqual([40, 39, 37, 33, 33]);
    for (const cleanly of [true, false]) {
      await table.restart({ cleanly });
      expect(await hitPointsAt(...asked)).toEqual([40, 39, 37, 33, 33]);
    }
    expect(await lastPlayed()).toBe('2026-03-07T21:00');
  });

  it('gives the right past if it was only in the wrong time zone, today and tomorrow', async () => {
    await begin();
    await damage('2026-03-08T07:10', 1);
    await damage('2026-03-07T20:00', 2);
    await damage('2026-03-07T21:00', 4);
    for (const clock of ['2026-03-07T22:00', '2026-03-09T22:00']) {
      now = time(clock);
      expect(await hitPointsAt('2026-03-07T19:59', '2026-03-07T20:30', '2026-03-07T21:30')).toEqual([
        39, 37, 33,
      ]);
    }
  });

  it('misleads no reader before the next command', async () => {
    await begin();
    for (const amount of [1, 2]) await damage('2099-01-01T00:00', amount);
    now = time('2026-03-14T19:00');
    expect(await lastPlayed()).toBe(FIRST_EVENING);
    await table.restart();
    expect(await lastPlayed()).toBe(FIRST_EVENING);
    expect(await hitPointsAt('2026-03-14T18:59')).toEqual([37]);
  });

  it('stays untrusted once its time has come', async () => {
    await begin();
    await damage('2026-04-07T19:00', 1);
    await damage('2026-04-07T22:00', 2);
    await damage('2026-03-14T19:00', 4);
    await damage('2026-03-21T19:00', 8);
    await damage('2026-05-01T19:00', 16);
    expect(await hitPointsAt('2026-03-10T00:00', '2026-03-15T00:00', '2026-04-07T20:00')).toEqual([
      37, 33, 25,
    ]);
  });

  it('can have made the campaign, and can go wrong twice', async () => {
    await begin('2099-01-01T00:00');
    await damage('2026-03-07T20:00', 1);
    await damage('2088-01-01T00:00', 2);
    await damage('2026-03-07T22:00', 4);
    expect(
      await hitPointsAt(FIRST_EVENING, '2026-03-07T20:00', '2026-03-07T21:00', '2026-03-07T22:00'),
    ).toEqual([40, 39, 37, 33]);
  });

  it('gives a recap no day or length of its own', async () => {
    await begin();
    await send(FIRST_EVENING, 'session.start');
    await send('2099-01-01T00:00', 'session.end');
    await send('2099-01-01T01:00', 'session.start');
    await send('2026-03-14T22:00', 'session.end');
    await send('2026-03-21T19:00', 'session.start');
    await damage('2099-01-01T02:00', 1);
    await send('2026-03-21T22:00', 'session.end');
    expect(await Promise.all([1, 2, 3].map(dateline))).toEqual([
      '*Test · 7 March 2026*',
      '*Test · 14 March 2026*',
      '*Test · 21 March 2026 · 3 hours*',
    ]);
  });
});

describe('a clock that was far behind', () => {
  it('dates nothing 1970, and makes no session a week long', async () => {
    await begin();
    expect(await send('1970-01-01T00:00', 'session.start')).toBe(FIRST_EVENING);
    expect([await lastPlayed(), (await table.read('gm', time('2026-03-01T00:00'))).position]).toEqual([
      FIRST_EVENING,
      0,
    ]);
    await send('2026-03-14T22:00', 'session.end');
    expect(await dateline(1)).toBe('*Test · 14 March 2026*');
  });

  it('makes no session 56 years long, in a campaign that began under it', async () => {
    await begin('1970-01-01T00:00');
    await send('1970-01-01T00:10', 'session.start');
    await send(FIRST_EVENING, 'session.end');
    expect(await dateline(1)).toBe('*Test · 7 March 2026*');
  });

  it('leaves the past in reach, though it showed a time that could be true', async () => {
    await begin();
    await damage('2026-03-14T19:00', 1);
    await damage('2025-03-21T19:00', 2);
    await damage('2025-03-21T22:00', 4);
    await damage('2026-03-28T19:00', 8);
    expect(await hitPointsAt('2026-03-08T00:00', '2026-03-14T19:00', '2026-03-22T00:00')).toEqual([
      40, 39, 33,
    ]);
  });
});

it('takes a break of ten years, and a session of a week, as they are', async () => {
  await begin();
  expect(await send('2036-03-07T19:00', 'session.start')).toBe('2036-03-07T19:00');
  await damage('2036-03-07T20:00', 1);
  await send('2036-03-14T19:00', 'session.end');
  expect(await hitPointsAt('2030-01-01T00:00', '2036-03-08T00:00')).toEqual([40, 39]);
  expect(await dateline(1)).toBe('*Test · 7 March 2036 · 7 days*');
});

import { formatName, parseName } from './backup-name.js';
import { findSurplus } from './thinning.js';

const DAY_MS = 86_400_000;

/** Makes one backup after another, thins them out after each, and gives what is left, newest first. */
function after(made: { at: string; reason?: string; sound?: boolean }[]) {
  let backups = [];
  for (const [index, one] of made.entries()) {
    backups.unshift({ number: index + 1, reason: 'daily', sound: true, ...one });
    const surplus = findSurplus(backups);
    backups = backups.filter((backup) => !surplus.includes(backup));
  }
  return backups;
}

const daily = (from: string, count: number, rest = {}) =>
  Array.from({ length: count }, (_, day) => ({
    at: new Date(Date.parse(from) + day * DAY_MS).toISOString(),
    ...rest,
  }));

const daysOf = (backups) => backups.map(({ at }) => at.slice(0, 10));

it('keeps seven days, four weeks and twelve months of two years', () => {
  // 2026-12-31 is a Thursday, so the weeks before it end on the 27th, the 20th and the 13th.
  expect(daysOf(after(daily('2025-01-01', 730)))).toEqual([
    ...['31', '30', '29', '28', '27', '26', '25', '20', '13'].map((day) => `2026-12-${day}`),
    ...['11-30', '10-31', '09-30', '08-31', '07-31', '06-30'].map((day) => `2026-${day}`),
    ...['05-31', '04-30', '03-31', '02-28', '01-31'].map((day) => `2026-${day}`),
  ]);
});

it("lets no run of new keys push out a session's end, an upgrade or a store that was replaced", () => {
  const reasons = ['replaced', 'upgrade', 'session', 'rescued', ...Array(50).fill('access')];
  const left = after(reasons.map((reason) => ({ at: '2026-03-07T20:00:00Z', reason })));
  expect(left.map(({ number }) => number)).toEqual([54, 53, 52, 4, 3, 2, 1]);
});

it('loses one day to a clock set to 2099, and goes on as before', () => {
  const left = after([...daily('2026-03-02', 7), { at: '2099-01-01T00:00:00Z' }, ...daily('2026-03-09', 1)]);
  expect(daysOf(left)).toEqual([
    '2026-03-09',
    '2099-01-01',
    ...[8, 7, 6, 5, 4].map((day) => `2026-03-0${day}`),
  ]);
});

it('keeps the sound backups for as long as the store is damaged', () => {
  const left = after([...daily('2026-03-02', 3), ...daily('2026-03-05', 500, { sound: false })]);
  expect(daysOf(left.filter(({ sound }) => sound))).toEqual(['2026-03-04', '2026-03-03', '2026-03-02']);
  expect(left.length).toBeLessThan(25);
});

it('reads its own names, and no other file', () => {
  const name = { number: 42, at: '2026-03-07T22:41:09Z', reason: 'session', sound: false } as const;
  expect(formatName(name)).toBe('00042-2026-03-07T224109Z-session-damaged.db');
  expect(parseName(formatName(name))).toEqual(name);
  for (const other of [
    'ledger.db',
    '00042-2026-03-07T224109Z-session.db.7.partial',
    '1-2026-03-07T224109Z-mine.db',
  ])
    expect(parseName(other)).toBeUndefined();
});

import { mayFollow } from './time.js';

it.each([
  ['the same time', '2026-03-07T19:00:00.000Z', 1, true],
  ['a minute earlier', '2026-03-07T18:59:00.000Z', 3, false],
  ['more than a minute earlier', '2026-03-07T18:58:59.999Z', 3, true],
  ['the same under older rules', '2026-03-06T18:59:59.999Z', 2, false],
  ['a time before any ledger', '2024-12-31T23:59:59.999Z', 3, false],
])('judges whether an entry may have %s', (_, at, rules, expected) => {
  expect(mayFollow('2026-03-07T19:00:00.000Z', { at, rules })).toBe(expected);
});

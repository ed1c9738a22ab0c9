import { parseRequestedWait } from './answers.js';

const NOW = new Date('2026-03-01T12:00:00Z');

it.each([
  ['seconds', 503, { 'retry-after': '120' }, '', 120_000],
  ['a date', 429, { 'retry-after': 'Sun, 01 Mar 2026 12:01:30 GMT' }, '', 90_000],
  ['a date that has passed', 429, { 'retry-after': 'Sun, 01 Mar 2026 11:00:00 GMT' }, '', 0],
  [
    "a date by the receiver's clock",
    429,
    { date: 'Thu, 01 Jan 2099 00:00:00 GMT', 'retry-after': 'Thu, 01 Jan 2099 00:00:07 GMT' },
    '',
    7000,
  ],
  ['nonsense', 429, { 'retry-after': 'soon' }, '<html>', 0],
  ["Discord's body", 429, {}, '{"retry_after":2.5}', 2500],
  [
    'a limit that is used up',
    200,
    { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset-after': '1.5' },
    '',
    1500,
  ],
  ['a limit that is not', 200, { 'x-ratelimit-remaining': '4', 'x-ratelimit-reset-after': '1.5' }, '', 0],
])('reads the wait from %s', (_, status, headers, body, ms) => {
  expect(parseRequestedWait({ status, headers, body }, NOW)).toBe(ms);
});

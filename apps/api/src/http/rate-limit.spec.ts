import { setTimeout as sleep } from 'node:timers/promises';
import { RateLimit } from './rate-limit.js';

const MINUTE_MS = 60_000;

const limitOf = (amount, windowMs = MINUTE_MS) =>
  new RateLimit({ amount, windowMs, code: 'spent', cause: 'Spent.' });

afterEach(() => jest.restoreAllMocks());

it.each([-1, 1])('waits no more than its window when the clock is moved by %i hour', (hours) => {
  const limit = limitOf(1);
  limit.take('ana');
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + hours * 60 * MINUTE_MS);
  expect(() => limit.take('ana')).toThrow(/^Spent\. Try again in (60|[1-5]\d) s\.$/);
});

it('lets the last use cost more than is left, and keeps holders apart', () => {
  const limit = limitOf(10);
  limit.take('ana', 9);
  limit.take('ana', 500);
  limit.take('ben');
  expect(() => limit.check('ana')).toThrow('Spent.');
});

it('starts afresh in the next window', async () => {
  const limit = limitOf(1, 5);
  limit.take('ana');
  await sleep(20);
  expect(() => limit.take('ana')).not.toThrow();
});

import { afterFailure, dueInMs, currentProgress, deliveryState } from './progress.js';

const webhook = {
  id: 'webhook-7',
  format: 'standard',
  types: null,
  member: null,
  by: 'gm',
  seq: 7,
  startedAt: 7,
} as const;
const failure = (status: number) => ({ at: new Date(0).toISOString(), status, detail: '' });
const dueAt = (progress, head: number) => dueInMs(progress, head, new Date(0));

it('backs off for just over five days, and then pauses', () => {
  const seconds = [];
  let progress = afterFailure(currentProgress(webhook), webhook, failure(500));
  for (; deliveryState(progress) === 'retrying'; progress = afterFailure(progress, webhook, failure(500)))
    seconds.push(dueAt(progress, 8) / 1000);
  // The first eight come to 3,280 s. With 119 hours more that is still 320 s short of five days.
  expect(seconds).toEqual([1, 3, 9, 27, 81, 243, 729, 2187, ...Array(120).fill(3600)]);
  expect([deliveryState(progress), dueAt(progress, 8)]).toEqual(['paused', Infinity]);
  expect(dueAt(currentProgress({ ...webhook, startedAt: 9 }, progress), 9)).toBe(0);
});

it('adds up to a tenth by chance, and waits longer if asked, up to a day', () => {
  const waitAfter = (options) =>
    dueAt(afterFailure(currentProgress(webhook), webhook, failure(429), options), 8);
  expect([{ chance: 1 }, { askedMs: 10 }, { askedMs: 5000 }, { askedMs: Infinity }].map(waitAfter)).toEqual([
    1100, 1000, 5000, 86_400_000,
  ]);
});

it('waits no longer for a clock that was wrong, or has gone wrong since', () => {
  const waitAfter = (failedAt: string, now: string) =>
    dueInMs(
      afterFailure(currentProgress(webhook), webhook, { ...failure(500), at: failedAt }),
      8,
      new Date(now),
    );
  expect(waitAfter('2099-01-01T00:00:00Z', '2026-03-07T19:00:00Z')).toBe(0);
  expect(waitAfter('2026-03-07T19:00:00Z', '1970-01-01T00:00:00Z')).toBe(0);
  // Another server's clock is two seconds ahead.
  expect(waitAfter('2026-03-07T19:00:02Z', '2026-03-07T19:00:00Z')).toBe(3000);
});

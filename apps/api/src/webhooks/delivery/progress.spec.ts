import { afterFailure, dueAt, currentProgress, deliveryState } from './progress.js';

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

it('backs off for just over a day, and then pauses', () => {
  const seconds = [];
  let progress = afterFailure(currentProgress(webhook), webhook, failure(500));
  for (; deliveryState(progress) === 'retrying'; progress = afterFailure(progress, webhook, failure(500)))
    seconds.push(dueAt(progress, 8) / 1000);
  // The first eight come to 3,280 s. With 23 hours more that is still 320 s short of a day.
  expect(seconds).toEqual([1, 3, 9, 27, 81, 243, 729, 2187, ...Array(24).fill(3600)]);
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

import { setImmediate as settled } from 'node:timers/promises';
import { Limiter } from './limiter.js';

/** Jobs are named by campaign, caller and number: `a-gm-1`. */
function queueOf({ perCaller, perCampaign, perServer }) {
  const limiter = new Limiter();
  const [started, releases, aborts] = [[], new Map(), new Map()];
  return {
    started,
    async ask(...jobs) {
      for (const job of jobs) {
        const { signal } = aborts.set(job, new AbortController()).get(job);
        const limits = [
          { key: job.slice(0, -2), size: perCaller },
          { key: job[0], size: perCampaign },
          { key: '', size: perServer },
        ];
        limiter.acquire(limits, signal).then(
          (release) => (started.push(job), releases.set(job, release)),
          () => started.push(`${job} gave up`),
        );
      }
      await settled();
    },
    finish: (job) => (releases.get(job)(), settled()),
    abandon: (job) => (aborts.get(job).abort(), settled()),
  };
}

it('runs only so many jobs for a caller, a campaign and the server', async () => {
  const { started, ask } = queueOf({ perCaller: 1, perCampaign: 2, perServer: 3 });
  await ask('a-gm-1', 'a-gm-2', 'a-ana-1', 'a-ben-1', 'b-gm-1', 'c-gm-1');
  expect(started).toEqual(['a-gm-1', 'a-ana-1', 'b-gm-1']);
});

it("serves another campaign before the rest of one campaign's jobs", async () => {
  const { started, ask, finish } = queueOf({ perCaller: 1, perCampaign: 1, perServer: 1 });
  await ask('a-gm-1', 'a-gm-2', 'a-gm-3', 'b-gm-1');
  for (const job of ['a-gm-1', 'b-gm-1', 'a-gm-2']) await finish(job);
  expect(started).toEqual(['a-gm-1', 'b-gm-1', 'a-gm-2', 'a-gm-3']);
});

it('frees all the places of a job that is abandoned while it waits', async () => {
  const { started, ask, finish, abandon } = queueOf({ perCaller: 1, perCampaign: 1, perServer: 1 });
  await ask('a-gm-1', 'b-gm-1', 'b-gm-2');
  await abandon('b-gm-1');
  await finish('a-gm-1');
  expect(started).toEqual(['a-gm-1', 'b-gm-1 gave up', 'b-gm-2']);
});

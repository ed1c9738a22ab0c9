import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { caughtUp, keyed, mean, rateOf, roll } from './driver.js';
import { progress, row } from './report.js';

/** A round is long enough for the projections to be at work during it. They start a second after a write. */
const SECONDS = { warmUp: 3, round: 2 };
const ROUNDS = 6;

/** A campaign with one character, and its GM's key. */
export async function smallCampaign(server) {
  const { key } = await server.admin.ok('POST', '/v1/campaigns', { name: 'Small' });
  await server.caller(key).send('character.create', { id: 'fighter', name: 'The Fighter', hitPoints: 60 });
  return key;
}

async function loadsOn(server) {
  await server.restart();
  const rolls = (await Promise.all(Array.from({ length: 100 }, () => smallCampaign(server)))).map(roll);
  let turn = 0;
  return {
    'one campaign': [server.url, () => rolls[0]],
    'spread over 100': [server.url, () => rolls[turn++ % rolls.length]],
    'one campaign, with idempotency keys': [server.url, () => keyed(rolls[0])],
  };
}

export async function throughput({ server }) {
  const ours = await loadsOn(server);
  const store = server.store.startsWith('postgres') ? server.store : join(server.folder, 'baseline.db');
  const baseline = fork(new URL('baseline-server.ts', import.meta.url), [store]);
  const [baselineUrl] = await once(baseline, 'message');
  const loads = { baseline: [baselineUrl, ours['one campaign'][1]], ...ours };

  // The loads take turns, so that a slow spell of the machine falls on all of them. The first round warms up.
  const rates = Object.fromEntries(Object.keys(loads).map((name) => [name, []]));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [name, [url, next]] of Object.entries(loads)) {
      progress(`throughput, round ${round}: ${name}`);
      const rate = await rateOf(url, next, { seconds: round > 0 ? SECONDS.round : SECONDS.warmUp });
      if (round > 0) rates[name].push(rate);
      // What is left for the projections would otherwise slow the next load.
      await caughtUp(server);
    }
  }
  baseline.disconnect();
  for (const name of Object.keys(ours))
    row(`Commands, ${name}`, mean(rates[name]), { unit: '/s', baseline: mean(rates.baseline), atLeast: 0.6 });
}

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { keyed, median, rateOf, roll } from './driver.js';
import { progress, row } from './report.js';

const ROUNDS = 3;
const SECONDS = 3;

/** A campaign with one character, and its GM's key. */
export async function smallCampaign(server) {
  const { key } = await server.admin.ok('POST', '/v1/campaigns', { name: 'Small' });
  await server.caller(key).send('character.create', { id: 'fighter', name: 'The Fighter', hitPoints: 60 });
  return key;
}

export async function throughput({ server }) {
  await server.restart();
  const keys = await Promise.all(Array.from({ length: 100 }, () => smallCampaign(server)));
  const rolls = keys.map(roll);
  const baseline = fork(new URL('baseline-server.ts', import.meta.url));
  const [baselineUrl] = await once(baseline, 'message');
  let turn = 0;
  const loads = {
    baseline: [baselineUrl, () => rolls[0]],
    'one campaign': [server.url, () => rolls[0]],
    'spread over 100': [server.url, () => rolls[turn++ % rolls.length]],
    'one campaign, with idempotency keys': [server.url, () => keyed(rolls[0])],
  } as const;

  // The loads take turns, so that a slow spell of the machine falls on all of them. The first round warms up.
  const rates = Object.fromEntries(Object.keys(loads).map((name) => [name, []]));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [name, [url, next]] of Object.entries(loads)) {
      progress(`throughput, round ${round}: ${name}`);
      const rate = await rateOf(url, next, { seconds: SECONDS });
      if (round > 0) rates[name].push(rate);
    }
  }
  baseline.disconnect();
  for (const name of Object.keys(loads).slice(1)) {
    row(`Commands, ${name}`, median(rates[name]), {
      unit: '/s',
      baseline: median(rates.baseline),
      atLeast: 0.5,
    });
  }
}

import { TEXT_LIMITS } from '@ledger/rulebook';
import { caughtUp, command, type Connection, get, roll, sendAll } from './driver.js';
import { medians } from './latency.js';
import { progress, row } from './report.js';

/** A sample is the mean of a run this long, so that it has its share of checkpoints. */
const RUN = 64;

/** Text of full length, with words of its own for the search to index. */
const textOf = (length: number, n: number) =>
  Array.from(
    { length: length / 5 },
    (_, word) => `w${((n * 31 + word * 7) % 46_656).toString(36).padStart(3, '0')} `,
  )
    .join('')
    .slice(0, length - 1) + '.';

/** A campaign with this many items and handouts, beside the one of each that the measures use. */
async function campaignWith(server, items: number, handouts: number) {
  progress(`playing a campaign of ${items} items and ${handouts} handouts`);
  const { key } = await server.admin.ok('POST', '/v1/campaigns', { name: 'Journal', rulesets: [] });
  const gm = server.caller(key);
  for (const name of ['Fighter', 'Wizard']) await gm.send('character.create', { name, hitPoints: 1_000_000 });
  await gm.send('item.create', { name: 'Ring', holder: 'fighter' });
  await gm.send('handout.create', { id: 'letter', title: 'A letter', text: textOf(TEXT_LIMITS.prose, 0) });
  const each = (count, name, input) => sendAll(server.url, count, (n) => command(key, name, input(n)));
  await each(items, 'item.create', (n) => ({
    name: `Thing ${n}`,
    holder: ['fighter', 'wizard', 'party'][n % 3],
    description: textOf(TEXT_LIMITS.passage, n),
    truth: textOf(TEXT_LIMITS.passage, n + 1),
  }));
  await each(handouts, 'handout.create', (n) => ({ title: `Page ${n}`, text: textOf(TEXT_LIMITS.prose, n) }));
  return { key, sent: 0 };
}

export async function journal({ server }) {
  await server.restart();
  const campaigns = [await campaignWith(server, 0, 0), await campaignWith(server, 5000, 1000)];
  await caughtUp(server);
  const requests = {
    'A roll': roll,
    Damage: (key) => command(key, 'character.damage', { character: 'fighter', amount: 1 }),
    'Giving an item': (key, n) =>
      command(key, 'item.give', { item: 'ring', to: n % 2 ? 'fighter' : 'wizard' }),
    'Making an item': (key, n) => command(key, 'item.create', { name: `New ${n}`, holder: 'party' }),
    'Making a handout': (key) => command(key, 'handout.create', { title: 'A note', text: 'Come alone.' }),
    'Reading a handout': (key) => get(key, '/handouts/letter'),
  };
  for (const [name, request] of Object.entries(requests)) {
    progress(name);
    async function run(connection: Connection, campaign) {
      let time = 0;
      for (let left = RUN; left > 0; left--)
        time += await connection.time(request(campaign.key, campaign.sent++));
      return time / RUN;
    }
    const [baseline, time] = await medians(server, campaigns, run, { warmUp: 2, samples: 9 });
    row(`${name} with 5,000 items and 1,000 handouts, against none`, time, {
      unit: 'ms',
      baseline,
      atMost: 1.5,
    });
  }
}

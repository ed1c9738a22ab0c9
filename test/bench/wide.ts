import { statSync } from 'node:fs';
import { join } from 'node:path';
import { seededChance } from '@test/moves/moves';
import { command, Connection, get, sendAll } from './driver.js';
import { medians } from './latency.js';
import { progress, row } from './report.js';

const WIDEST = 5000;
const COMMANDS = 2000;

/**
 * A campaign of so many characters, each with a Trump sheet and a card, and then some damage: a fifth to the first ten, and the rest at random. Its
 * set-up is padded with corrections to the length of one with `paddedTo` characters.
 */
export async function wideCampaign(server, size: number, { commands = COMMANDS, paddedTo = size } = {}) {
  progress(`playing a campaign of ${size} characters`);
  const { key } = await server.admin.ok('POST', '/v1/campaigns', { name: 'Wide' });
  const each = (count, name, input) => sendAll(server.url, count, (n) => command(key, name, input(n)));
  const who = (n) => `c${n % size}`;
  await each(size, 'character.create', (n) => ({ name: who(n), hitPoints: 1_000_000 }));
  await each(paddedTo - size, 'character.amend', (n) => ({ character: who(n), name: who(n), xp: n }));
  await each(paddedTo, 'trump.set-sheet', (n) => ({ character: who(n), capable: true, will: n % 9 }));
  await each(size, 'trump.grant-card', (n) => ({ id: `card-${n}`, holder: who(n), subject: who(n + 1) }));
  await each(paddedTo - size, 'trump.set-sheet', (n) => ({ character: who(n), will: n % 7 }));
  const gm = server.caller(key);
  const start = await gm.head();
  const chance = seededChance(size);
  const anyone = () => who(chance.int(0, size - 1));
  await each(commands, 'character.damage', (n) => ({
    character: n % 5 ? anyone() : who((n / 5) % 10),
    amount: 1,
  }));
  const entries = await gm.all(`/entries?limit=1000`);
  const wounds: number[] = entries
    .filter((entry) => entry.command.name === 'character.damage')
    .map(({ seq }) => seq);
  return { key, gm, start, wounds, anyone, chance, gifts: 0 };
}

export async function undoAndRedo(connection: Connection, key: string, entry: number) {
  const time = await connection.time(command(key, 'ledger.undo', { entry }));
  await connection.time(command(key, 'ledger.redo'));
  return time;
}

async function cacheGrowth(server) {
  const { key, wounds } = await wideCampaign(server, 500, { commands: 3000 });
  const megabytes = async () => {
    await server.restart();
    return ['ledger.db.cache', 'ledger.cache']
      .map((name) => statSync(join(server.folder, name), { throwIfNoEntry: false })?.size ?? 0)
      .reduce((sum, bytes) => sum + bytes / 2 ** 20, 0);
  };
  // Other measures' rows would hide any growth.
  await server.restart({ keepCaches: false });
  await server.caller(key).get('');
  const baseline = await megabytes();
  const connection = new Connection(server.url);
  for (let pair = 1; pair <= 100; pair++) {
    progress(`deep undo ${pair} of 100`);
    await undoAndRedo(connection, key, wounds[15 * pair - 1]);
  }
  await connection.close();
  row('The cache file after 100 undos and redos 1,500 to 3,000 entries back', await megabytes(), {
    unit: 'MB',
    baseline,
    atMost: 2,
  });
}

export async function wide({ server }) {
  await server.restart();
  const campaigns = [
    await wideCampaign(server, 50, { paddedTo: WIDEST }),
    await wideCampaign(server, WIDEST),
  ];
  const [many, few] = [
    { warmUp: 300, samples: 300 },
    { warmUp: 1, samples: 3 },
  ];
  const measures = {
    'A sheet': [many, (one, { key, anyone }) => one.time(get(key, `/characters/${anyone()}`))],
    'A past sheet': [
      many,
      (one, { key, anyone, wounds, chance }) =>
        one.time(get(key, `/characters/${anyone()}?at=${chance.pick(wounds)}`)),
    ],
    "A statement's newest 20 lines": [
      { warmUp: 5, samples: 20 },
      (one, { key }) => one.time(get(key, '/characters/c0/statement?order=desc&limit=20')),
    ],
    'An undo 2,000 entries back': [
      few,
      (one, { key, wounds, chance }) => undoAndRedo(one, key, wounds[chance.int(0, 49)]),
    ],
    Verification: [{ warmUp: 0, samples: 1 }, (one, { key }) => one.time(get(key, '/verification'))],
    Damage: [
      many,
      (one, { key, anyone }) =>
        one.time(command(key, 'character.damage', { character: anyone(), amount: 1 })),
    ],
    'Giving a card away': [
      many,
      (one, campaign) =>
        one.time(
          command(campaign.key, 'trump.give-card', {
            card: 'card-0',
            character: `c${2 * (campaign.gifts % 2)}`,
            to: `c${2 * (++campaign.gifts % 2)}`,
          }),
        ),
    ],
  } as const;
  for (const [name, [options, measure]] of Object.entries(measures)) {
    progress(name);
    const [baseline, time] = await medians(server, campaigns, measure, options);
    row(`${name} with 5,000 characters and cards, against 50`, time, { unit: 'ms', baseline, atMost: 3 });
  }
  await cacheGrowth(server);
}

import { type DemoCampaign, type DemoTable, playerOf, playersOf } from './demo-campaign.js';

const GODS = ['seaga', 'skyga', 'earthma'];

const sendAs = (table: DemoTable, by: string) => (command: string, input?: object) =>
  table.send(by, `donnerjack.${command}`, input);

const membersOf = (table: DemoTable) => ({
  gm: sendAs(table, 'gm'),
  seaga: sendAs(table, playerOf('seaga')),
  skyga: sendAs(table, playerOf('skyga')),
});

const haque = (attribute: string) => ({ action: 'haque', attribute });

async function seatTheGods(table: DemoTable): Promise<void> {
  const { gm, seaga, skyga } = membersOf(table);
  await table.send('gm', 'character.create', { name: 'Seaga', player: playerOf('seaga') });
  await table.send('gm', 'character.create', { name: 'Skyga', player: playerOf('skyga') });
  await table.send('gm', 'character.create', { name: 'Earthma', kind: 'npc' });
  await gm('set-sheet', {
    character: 'seaga',
    attributes: { anima: 30, genius: 18, proge: 35, will: 12 },
    hoard: 9,
    seeds: 1,
  });
  await gm('set-sheet', {
    character: 'skyga',
    attributes: { anima: 14, genius: 38, proge: 20, will: 22 },
    hoard: 16,
    patron: 'earthma',
  });
  await gm('set-sheet', {
    character: 'earthma',
    attributes: { anima: 24, genius: 25, proge: 28, will: 40 },
    hoard: 12,
    seeds: 2,
  });
  await gm('grant-favor', { debtor: 'earthma', creditor: 'seaga', points: 3, reason: 'a flood held back' });

  for (const [character, name, tier, page] of [
    ['seaga', 'Tide Tables', 'greater', 'tides'],
    ['skyga', 'Weather Service', 'greater', 'weather'],
    ['skyga', 'Flight Tracker', 'lesser', 'flights'],
    ['skyga', 'Star Atlas', 'demi', 'stars'],
    ['earthma', 'Seismograph', 'greater', 'quakes'],
  ] as const) {
    await gm('grant-persona', { character, name, tier, url: `https://${page}.example.com` });
  }
  await seaga('buy-algorithm', {
    character: 'seaga',
    name: 'Summon Kraken',
    steps: [haque('proge'), haque('genius'), haque('anima')],
  });
  await skyga('buy-algorithm', {
    character: 'skyga',
    name: 'Cloud of Death',
    steps: [haque('genius'), { action: 'haque', core: true }],
  });
}

async function fightTheKraken(table: DemoTable): Promise<void> {
  const { gm, seaga, skyga } = membersOf(table);
  const storm = { actor: 'stormcrow' };
  const bolt = { ...storm, action: 'attack', attribute: 'genius', target: 'seaga' };

  await seaga('move', { character: 'seaga', place: 'elsewhere', site: 'the Datastream Narrows' });
  await skyga('manifest', {
    character: 'skyga',
    name: 'Stormcrow',
    personae: ['weather-service', 'flight-tracker'],
  });

  await seaga('declare', {
    actor: 'seaga',
    action: 'algorithm',
    algorithm: 'summon-kraken',
    proge: 'Kraken',
  });
  await skyga('declare', { ...bolt, intent: 'lightning' });
  await gm('resolve-tick');

  await skyga('declare', { ...bolt, target: 'kraken', intent: 'a blizzard' });
  await gm('resolve-tick');

  const cloud = { algorithm: 'cloud-of-death', proge: 'Cloud', persona: 'weather-service' };
  await skyga('declare', { ...storm, action: 'algorithm', ...cloud });
  await gm('rule-on-core', { ...storm, attribute: 'genius', reason: 'storms are its trade' });
  await gm('resolve-tick');
  await table.send('gm', 'character.add-condition', { character: 'seaga', condition: 'scorched' });

  await seaga('declare', { actor: 'seaga', ...haque('genius'), intent: 'slip into the datastream' });
  await seaga('declare', { actor: 'kraken', action: 'attack', attribute: 'proge', target: 'stormcrow' });
  await gm('resolve-tick', { modifiers: [{ actor: 'kraken', reason: 'home waters', value: 1 }] });
  await gm('destroy', { target: 'stormcrow', reason: 'dragged under' });
  await gm('end-conflict');
}

async function auctionTheSalvage(table: DemoTable): Promise<void> {
  const { gm, seaga, skyga } = membersOf(table);
  const auction = 'salvage';
  await gm('open-auction', { id: auction, persona: 'flight-tracker', bidders: GODS });
  await skyga('bid', { auction, character: 'skyga', amount: 12 });
  await gm('bid', { auction, character: 'earthma', amount: 7 });
  await seaga('bid', { auction, character: 'seaga', amount: 20 });
  await gm('close-auction', { auction });
}

/** Leaves an auction and a tick open, so that each key shows a different table. */
async function leaveItHanging(table: DemoTable): Promise<void> {
  const { gm, seaga, skyga } = membersOf(table);
  await gm('destroy', { target: 'cloud', reason: 'swallowed by the mountain' });
  const auction = 'storm-salvage';
  await gm('open-auction', { id: auction, persona: 'weather-service', bidders: GODS });
  await skyga('bid', { auction, character: 'skyga', amount: 18 });
  await gm('bid', { auction, character: 'earthma', amount: 14, seedsFirst: true });

  await seaga('declare', { actor: 'seaga', ...haque('will'), intent: 'take the shape of an eel' });
  await gm('declare', { actor: 'earthma', action: 'disrupt', attribute: 'will', target: 'seaga' });
}

export const donnerjackDemo: DemoCampaign = {
  id: 'virtu',
  name: 'The Gods of Virtù',
  rulesets: ['donnerjack'],
  players: playersOf('Seaga', 'Skyga'),
  async play(table) {
    await seatTheGods(table);
    await table.send('gm', 'session.start', { title: 'Kraken against Cloud of Death' });
    await fightTheKraken(table);
    await auctionTheSalvage(table);
    await table.send('gm', 'session.end');
    await table.send('gm', 'session.start', { title: 'Earthma stirs' });
    await leaveItHanging(table);
  },
};

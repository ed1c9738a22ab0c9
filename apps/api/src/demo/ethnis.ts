import { type DemoCampaign, type DemoTable, playerOf, playersOf, senders } from './demo-campaign.js';

const PLAYED = ['mara', 'joss', 'ilka'];

/** Ethnis commands, each sent by whoever would send it at the table. */
function voicesAt(table: DemoTable) {
  const { gm } = senders(table, PLAYED);
  const { gm: narrator, act: by } = senders(table, PLAYED, 'ethnis');
  // The story needs particular cards, so most Antes are entered from real decks.
  const ante = (character: string, ...cards: string[]) =>
    by(character, 'ante', { count: cards.length, cards });
  const damage = (character: string, amount: number, reason: string) =>
    gm('character.damage', { character, amount, reason });
  return { gm, narrator, by, ante, damage };
}

async function introduce(table: DemoTable): Promise<void> {
  const { gm, narrator } = voicesAt(table);
  const crew = [
    { id: 'mara', name: 'Mara Voss', sheet: { rfx: 7, skills: { Athletics: 2, Melee: 3 }, plot: 5 } },
    { id: 'joss', name: 'Joss Okoro', sheet: { rfx: 5, skills: { Firearms: 3, Athletics: 1 }, plot: 4 } },
    { id: 'ilka', name: 'Ilka', sheet: { rfx: 5, skills: { Tech: 4, Persuasion: 2 }, plot: 3 } },
  ];
  for (const { id, name, sheet } of crew) {
    await gm('character.create', { id, name, player: playerOf(id), hitPoints: 20 });
    await narrator('set-sheet', { character: id, ...sheet });
  }
  await gm('character.create', { id: 'warden', name: 'The Warden', kind: 'npc', hitPoints: 30 });
  await narrator('set-sheet', {
    character: 'warden',
    rfx: 5,
    boss: true,
    statblock: 'A cargo loader in riot plate. Its claw is Target 5 to dodge, and deals 6.',
    behaviors: ['Goes for whoever is nearest the vault', 'Shuts down if its uplink is cut'],
  });
  await gm('character.create', { id: 'sniper', name: 'Gantry Sniper', kind: 'npc', hitPoints: 8 });
  await narrator('set-sheet', { character: 'sniper', rfx: 8, behaviors: ['Fires once a Round from cover'] });
  await narrator('buy-ability', {
    character: 'mara',
    name: 'Shoulder Charge',
    effect: 'Knock one foe off their feet',
    cost: 3,
  });
  await narrator('buy-ability', {
    character: 'joss',
    name: 'Dead Eye',
    effect: 'Spot where a shot came from',
    cost: 2,
    royal: 'Q',
  });
}

async function breakTheDoor(table: DemoTable): Promise<void> {
  const { narrator, by, ante } = voicesAt(table);
  await narrator('set-obstacle', {
    id: 'door',
    name: 'the hold door',
    target: 6,
    factors: [
      { reason: 'rusted hinges', value: -1 },
      { reason: 'barred from inside', value: 2, unseen: true },
    ],
  });
  await narrator('start-trial', { name: 'The hold door', belligerents: ['mara', 'joss'] });
  await ante('mara', '9H', '4C');
  await ante('joss', '7D');
  await by('mara', 'check', {
    skill: 'Athletics',
    card: '9H',
    obstacle: 'door',
    description: 'A running kick',
  });
  await narrator('resolve-trial', { outcome: 'The door goes in, bar and all' });
  await by('mara', 'end-turn');
  await by('joss', 'free-action', { description: 'Sweeps the dark with his sights' });
  await by('joss', 'end-turn');
  await narrator('upkeep');
  await narrator('remove-obstacle', { obstacle: 'door', reason: 'in splinters' });
}

async function springTheAmbush(table: DemoTable): Promise<void> {
  const { narrator, by, ante, damage } = voicesAt(table);
  await damage('joss', 2, 'a round glances off his armor');
  await narrator('start-trial', {
    id: 'ambush',
    name: 'Ambush in the hold',
    belligerents: ['mara', 'joss', 'warden'],
    hidden: ['sniper'],
    battlefield: 'Stacked crates, a gantry overhead, and something heavy waking by the vault',
  });
  await ante('mara', '10S', '6D', 'KC');
  await ante('joss', '8C', 'JK1', '3H');
  await narrator('target', { source: 'sniper', character: 'joss', target: 5, description: 'A second shot' });
  await by('joss', 'save', { skill: 'Athletics', card: '8C' });
  await by('sniper', 'end-turn');
  await by('mara', 'hold');
  await by('warden', 'npc-action', { description: 'Wades through the crates toward Mara' });
  await narrator('target', { source: 'warden', character: 'mara', target: 5 });
  await by('mara', 'save', { skill: 'Athletics', card: '6D' });
  await by('warden', 'end-turn');
  await by('mara', 'take-turn');
  await by('mara', 'use-ability', { ability: 'Shoulder Charge', card: 'KC' });
  await by('mara', 'check', { skill: 'Melee', card: '10S', against: 'warden' });
  await narrator('resolve', {
    character: 'mara',
    target: 9,
    factors: [{ reason: 'off its feet', value: -2 }],
  });
  await damage('warden', 9, "Mara's pry bar");
  await by('mara', 'end-turn');
  await by('joss', 'use-ability', { ability: 'Dead Eye', card: 'joker' });
  await narrator('reveal-belligerent', { character: 'sniper', description: 'A glint on the gantry' });
  await by('joss', 'partial-action', { card: '3H', description: 'Rolls behind a crate' });
  await by('joss', 'end-turn');
  await narrator('join-trial', { character: 'ilka' });
  await narrator('upkeep', { battlefield: 'The Warden is up again, and Ilka has reached the console' });
}

async function turnTheFight(table: DemoTable): Promise<void> {
  const { narrator, by, ante, damage } = voicesAt(table);
  await narrator('set-obstacle', {
    id: 'uplink',
    name: "the Warden's uplink",
    target: 7,
    factors: [
      { reason: 'factory password', value: -2, unseen: true },
      { reason: 'a second antenna', value: 3, unseen: true },
    ],
  });
  await by('mara', 'refresh');
  await ante('mara', '2S');
  await ante('joss', '9S', '5C');
  await ante('ilka', 'JD', '4H');
  await by('sniper', 'npc-action', { description: 'Shifts aim to Mara' });
  await narrator('target', { source: 'sniper', character: 'mara', target: 6 });
  await by('mara', 'save', { skill: 'Athletics', card: '2S' });
  await damage('mara', 5, 'a rifle round');
  await by('sniper', 'end-turn');
  await by('mara', 'free-action', { description: 'Yells for Ilka to hurry' });
  await by('mara', 'end-turn');
  await narrator('target', { source: 'warden', character: 'mara', target: 5 });
  await damage('mara', 6, "the Warden's claw");
  await by('warden', 'end-turn');
  await by('joss', 'check', { skill: 'Firearms', card: '9S', against: 'sniper' });
  await narrator('resolve', { character: 'joss', target: 7, factors: [{ reason: 'cover', value: 2 }] });
  await damage('sniper', 8, "Joss's carbine");
  await narrator('leave-trial', { character: 'sniper', reason: 'falls from the gantry' });
  await by('joss', 'end-turn');
  await by('ilka', 'partial-action', { card: '4H', description: 'Pulls the panel off the console' });
  await narrator('reveal-factor', { obstacle: 'uplink', factor: 'factory password', character: 'ilka' });
  await by('ilka', 'end-turn');
  await narrator('upkeep', { battlefield: 'Mara is pinned under the claw, and the uplink lies open' });

  // Round 3 is left in play, with hands that the server drew from its committed seed.
  await by('mara', 'ante', { count: 4 });
  await by('joss', 'ante', { count: 2 });
  await by('ilka', 'ante', { count: 3 });
}

export const ethnisDemo: DemoCampaign = {
  id: 'ethnis',
  name: 'Salvage Rights',
  rulesets: ['ethnis'],
  settings: { tableDice: 'all' },
  players: playersOf('Mara', 'Joss', 'Ilka'),
  async play(table) {
    const { gm, narrator } = voicesAt(table);
    await introduce(table);
    await gm('session.start', { title: 'The derelict' });
    await breakTheDoor(table);
    await narrator('award-plot', { character: 'mara', amount: 1, reason: 'first through the door' });
    await gm('session.end');
    await gm('session.start', { title: 'Ambush in the hold' });
    await springTheAmbush(table);
    await turnTheFight(table);
  },
};

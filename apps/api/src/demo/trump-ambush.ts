import { type DemoTable, senders } from './demo-campaign.js';

const SHEETS = {
  corwin: {
    stats: { str: 4, bab: 9, initiative: 3 },
    rolls: { Grayswandir: '1d20+@bab+@str', 'Grayswandir damage': '1d8+@str' },
    resources: [{ resource: 'Gold', amount: 120 }],
  },
  random: {
    stats: { dex: 4, bab: 6, initiative: 8 },
    rolls: { Crossbow: '1d20+@bab+@dex' },
    resources: [
      { resource: 'Gold', amount: 15 },
      { resource: 'Bolts', max: 20 },
    ],
  },
  fiona: {
    stats: { caster: 10, initiative: 2 },
    rolls: { Fireball: '(@caster)d6' },
    resources: [
      { resource: 'Gold', amount: 300 },
      { resource: 'Third-level slots', max: 3, refills: 'long-rest' },
    ],
  },
};

const PARTY = Object.keys(SHEETS);
const HUNTERS = ['hunter-1', 'hunter-2', 'hunter-3'];

export async function fillInTheSheets(table: DemoTable): Promise<void> {
  const { act } = senders(table, PARTY);
  for (const [character, { stats, rolls, resources }] of Object.entries(SHEETS)) {
    await act(character, 'character.set-stats', { stats });
    for (const [name, formula] of Object.entries(rolls))
      await act(character, 'character.save-roll', { name, formula });
    for (const resource of resources) await act(character, 'character.set-resource', resource);
  }
}

/** An ordinary fight, with a Trump call in the middle of it. The hunters' master stays hidden. */
export async function theAmbush(table: DemoTable): Promise<void> {
  const { gm, act } = senders(table, PARTY);
  const endTurn = (character: string) => act(character, 'encounter.next-turn');

  const hunter = { kind: 'npc', hidden: true, stats: { initiative: 1 } };
  await gm('character.create', { ...hunter, name: 'Hunter', count: 3, hitPointsFormula: '2d4+18' });
  await gm('character.create', { ...hunter, name: 'The Huntmaster', hitPoints: 60 });
  await gm('character.reveal', { characters: HUNTERS, reason: 'out of Shadow, on the road to the tower' });
  await gm('encounter.start', {
    characters: [...PARTY, ...HUNTERS],
    initiative: { random: 22, fiona: 17, corwin: 14, 'hunter-1': 12, 'hunter-2': 9, 'hunter-3': 4 },
  });

  await act('random', 'trump.call', { id: 'warning', card: 'random-corwin' });
  await endTurn('random');
  await act('fiona', 'character.spend', { resource: 'third-level slots', amount: 1, reason: 'fireball' });
  await act('fiona', 'dice.roll', { saved: 'fireball', rolled: { roll: [4, 2, 6, 3, 1, 5, 3, 2, 4, 3] } });
  await gm('character.damage', { characters: HUNTERS, half: ['hunter-3'], amount: 33, reason: 'fireball' });
  await gm('character.add-condition', { character: 'hunter-3', condition: 'dazzled', rounds: 1 });
  await gm('encounter.leave', { characters: ['hunter-1', 'hunter-2'], reason: 'fallen' });
  await endTurn('fiona');
  await act('corwin', 'trump.answer', { contact: 'warning' });
  await endTurn('corwin');
  await gm('character.damage', { character: 'fiona', formula: '1d6+2', reason: 'a spur' });
  await gm('encounter.next-turn');

  await act('random', 'trump.hang-up', { contact: 'warning' });
  await act('random', 'character.spend', { resource: 'bolts', amount: 1 });
  await act('random', 'dice.roll', {
    saved: 'crossbow',
    formula: '+2 # higher ground',
    rolled: { roll: [3] },
  });
  await endTurn('random');
  await endTurn('fiona');
  await act('corwin', 'dice.roll', { saved: 'grayswandir', rolled: { roll: [16] } });
  await gm('character.damage', { character: 'hunter-3', amount: 11, reason: 'Grayswandir' });
  await gm('encounter.end');

  for (const character of HUNTERS) await gm('character.retire', { character });
  await gm('character.award-xp', { characters: PARTY, amount: 600, split: true, reason: 'the hunters' });
  await act('corwin', 'character.gain', {
    resource: 'gold',
    formula: '4d10+30',
    reason: "the hunters' purses",
  });
  await act('corwin', 'character.give', { to: 'random', resource: 'gold', amount: 25 });
  await gm('character.rest', { characters: PARTY, kind: 'long' });
}

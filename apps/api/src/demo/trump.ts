import { type DemoCampaign, type DemoTable, playerOf, playersOf, senders } from './demo-campaign.js';
import { fillInTheSheets, theAmbush } from './trump-ambush.js';
import { packForTheRoad, theHoard, theLetter } from './trump-hoard.js';

const TRICKS = ['basic-tricks', 'advanced-tricks', 'expert-tricks', 'sensing'];

const CAST = [
  {
    character: { id: 'corwin', name: 'Corwin', hitPoints: 88, level: 9, xp: 37_200 },
    sheet: { will: 11, intelligence: 14, perform: 8, performRanks: 6, senseMotive: 4, concentration: 9 },
    feats: ['basic-tricks', 'sensing'],
    cards: ['random', 'fiona', 'brand'],
  },
  {
    character: { id: 'random', name: 'Random', hitPoints: 64, level: 8, xp: 28_400 },
    sheet: { will: 7, intelligence: 13, bluff: 12, senseMotive: 6, concentration: 5 },
    feats: ['basic-tricks'],
    cards: ['corwin', 'brand'],
  },
  {
    character: { id: 'fiona', name: 'Fiona', hitPoints: 52, level: 10, xp: 46_500 },
    sheet: { will: 14, intelligence: 19, perform: 16, performRanks: 13, scry: 14, photographicMemory: true },
    feats: [...TRICKS, 'basic-artist', 'memory'],
    cards: ['corwin', 'random', 'brand'],
  },
  {
    character: { id: 'brand', name: 'Brand', kind: 'npc', hitPoints: 70, level: 12, xp: 68_000 },
    sheet: { will: 15, intelligence: 18, bluff: 14, concentration: 11 },
    feats: TRICKS,
    cards: ['corwin', 'random', 'fiona'],
  },
];

const PLAYED = ['corwin', 'random', 'fiona'];

const sendersAt = (table: DemoTable) => ({
  ...senders(table, PLAYED),
  act: senders(table, PLAYED, 'trump').act,
});

async function dealTheFamily(table: DemoTable): Promise<void> {
  const { gm } = sendersAt(table);
  for (const { character } of CAST) {
    const player = PLAYED.includes(character.id) && { player: playerOf(character.id) };
    await gm('character.create', { ...character, ...player });
  }
  for (const { character: created, sheet, feats, cards } of CAST) {
    const character = created.id;
    await gm('trump.set-sheet', { character, capable: true, ...sheet });
    for (const feat of feats) await gm('trump.take-feat', { character, feat });
    for (const subject of cards)
      await gm('trump.grant-card', { id: `${character}-${subject}`, holder: character, subject });
  }
}

/** The rolls that steer the story come from the table's own dice, and the server rolls the rest. */
async function theTower(table: DemoTable): Promise<void> {
  const { gm, act } = sendersAt(table);
  await gm('session.start', { title: 'The prisoner in the tower' });
  await theLetter(table);
  await act('random', 'call', { id: 'news', card: 'random-corwin' });
  await act('corwin', 'identify', { contact: 'news' });
  await act('corwin', 'answer', { contact: 'news' });
  await act('fiona', 'eavesdrop', { card: 'fiona-random', rolled: { check: [19] } });
  await act('random', 'say', {
    contact: 'news',
    text: 'Brand is alive, in a tower where the rocks drift like clouds.',
  });
  await act('random', 'offer-hand', { contact: 'news' });
  await act('corwin', 'pull-through', { contact: 'news' });
  await theAmbush(table);

  await act('fiona', 'paint', { id: 'library', place: 'the library of Amber', take: 10 });
  await act('fiona', 'paint', {
    id: 'lighthouse',
    kind: 'sketch',
    place: 'the Lighthouse of Cabra',
    fromMemory: true,
    take: 10,
  });
  await gm('clock.advance', { minutes: 25 });
  await act('fiona', 'give-card', { card: 'lighthouse', to: 'corwin' });
  await act('fiona', 'memorize', { cards: ['fiona-brand', 'library'] });

  await gm('trump.raise-barrier', {
    id: 'wards',
    name: 'the wards of the tower',
    characters: ['brand'],
    dc: 22,
  });
  await act('corwin', 'breach', { card: 'corwin-brand', rolled: { attack: [6] } });
  await act('random', 'aid', { barrier: 'wards', rolled: { check: [12] } });
  await act('fiona', 'aid', { barrier: 'wards', resisting: true, rolled: { check: [9] } });
  await act('corwin', 'breach', { id: 'rescue', card: 'corwin-brand', effort: 2, rolled: { attack: [15] } });
  await act('brand', 'answer', { contact: 'rescue' });
  await act('corwin', 'open-gate', { contact: 'rescue', rolled: { check: [13] } });
  await act('brand', 'step-through', { contact: 'rescue' });
  await act('corwin', 'hang-up', { contact: 'rescue' });
  await gm('trump.drop-barrier', { barrier: 'wards', reason: 'the tower stands empty' });
  await gm('trump.end-scene');
  await theHoard(table);
  await gm('character.award-xp', { characters: PLAYED, amount: 900, reason: 'bringing Brand home' });
  await gm('session.end');
}

async function theDuel(table: DemoTable): Promise<void> {
  const { gm, act } = sendersAt(table);
  const nextRound = () => gm('encounter.next-round');
  const contact = 'duel';
  await gm('session.start', { title: "A brother's gratitude" });
  await gm('clock.advance', { days: 13 });
  await gm('character.heal', { character: 'corwin', amount: 60, reason: 'thirteen days of rest' });
  await act('corwin', 'repair', { card: 'lighthouse', take: 10 });
  await act('brand', 'call', { id: 'lure', card: 'brand-corwin', disguiseAs: 'fiona' });
  await act('corwin', 'identify', { contact: 'lure' });
  await act('corwin', 'decline', { contact: 'lure' });

  await gm('encounter.start', {
    characters: ['brand', 'corwin', 'fiona'],
    initiative: { brand: 19, corwin: 14, fiona: 9 },
    reason: 'Brand will not be refused',
  });
  await act('brand', 'force-contact', {
    id: contact,
    card: 'brand-corwin',
    effort: 1,
    rolled: { attack: [14] },
  });
  await act('corwin', 'defend', { contest: contact, take10: true });
  await nextRound();
  await act('brand', 'dominate', { id: 'grip', contact, rolled: { attack: [13] } });
  await act('corwin', 'defend', { contest: 'grip', effort: 1, rolled: { defense: [8] } });
  await act('fiona', 'scan', { cards: ['fiona-corwin', 'fiona-brand'], take: 10 });
  await nextRound();
  await act('brand', 'attack', { id: 'crush', contact, damage: '3d6', rolled: { attack: [11] } });
  await act('corwin', 'defend', { contest: 'crush', rolled: { defense: [7] } });
  await act('corwin', 'escape', { id: 'wrench', contact, levels: 2, effort: 3, rolled: { attack: [18] } });
  await act('brand', 'defend', { contest: 'wrench', rolled: { defense: [9] } });
  await nextRound();
  await act('fiona', 'jam', { id: 'silence', cards: ['fiona-brand'], rolled: { attack: [17] } });
  await act('brand', 'defend', { contest: 'silence', rolled: { defense: [6] } });
  await act('corwin', 'call', { id: 'flight', card: 'lighthouse' });
  await nextRound();
  await act('fiona', 'maintain');
  await act('corwin', 'step-through', { contact: 'flight' });
  await gm('encounter.end');
  await gm('character.award-xp', { character: 'corwin', amount: 1200, reason: 'surviving Brand' });
  await act('random', 'call', { id: 'worry', card: 'random-corwin' });
  await gm('session.end');
}

export const trumpDemo: DemoCampaign = {
  id: 'amber',
  name: 'Shadows of Amber',
  rulesets: ['trump'],
  settings: { tableDice: 'all' },
  players: playersOf('Corwin', 'Random', 'Fiona'),
  async play(table) {
    await dealTheFamily(table);
    await fillInTheSheets(table);
    await packForTheRoad(table);
    await theTower(table);
    await theDuel(table);
  },
};

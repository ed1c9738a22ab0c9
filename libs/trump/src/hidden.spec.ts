import { ALL_FEATS, Amber, dataOf, expectAlike } from '@test/amber';

const character = 'lich';

/** Prepares the Lich in every way. A card in Corwin's hand and two barriers are about `other`, who is hidden. */
function prepared(other = 'lich') {
  const amber = new Amber();
  for (const id of ['lich', 'ghoul'])
    amber.send('gm', 'character.create', {
      id,
      name: id.toUpperCase(),
      kind: 'npc',
      hidden: true,
      hitPoints: 40,
    });
  amber.rule('set-sheet', { character, capable: true, will: 12 });
  for (const feat of ALL_FEATS) amber.rule('take-feat', { character, feat });
  amber.rule('drop-feat', { character, feat: 'advanced-artist' });
  amber.rule('grant-card', { id: 'prey', holder: character, subject: 'eric' });
  amber.rule('grant-card', { id: 'servant', holder: 'brand', subject: 'ghoul' });
  amber.rule('give-card', { card: 'servant', to: character });
  amber.rule('memorize', { character, cards: ['servant'], ready: true });
  amber.rule('set-aside', { card: 'prey' });
  amber.rule('set-trap', { character, card: 'servant', effect: 'rot' });
  amber.rule('grant-card', { id: 'stranger', holder: 'corwin', subject: other });
  amber.rule('set-trap', { character: 'corwin', card: 'stranger', effect: 'a chill' });
  amber.rule('raise-barrier', { id: 'crypt', name: 'The crypt', characters: [other], dc: 20, open: true });
  amber.rule('raise-barrier', { id: 'mist', characters: ['fiona', other], creator: other, open: true });
  return amber;
}

const reveal = (amber: Amber, id = character) => amber.send('gm', 'character.reveal', { character: id });

it('shows the GM all that a hidden NPC has', () => {
  expect(prepared().sheet(character)).toMatchObject({
    will: 12,
    feats: ALL_FEATS.slice(0, -1),
    cards: ['prey', 'servant'],
    memory: [{ card: 'servant', subject: 'ghoul', ready: true }],
  });
});

it.each(['ana', 'cy'])('shows %s nothing of it, through a call and a breach', (outsider) =>
  expectAlike(outsider, ['lich', 'ghoul'], (other) => {
    const amber = prepared(other);
    amber.act('corwin', 'pull-card');
    amber.act('corwin', 'breach', { card: 'corwin-fiona' });
    amber.rule('drop-barrier', { barrier: 'crypt' });
    expect(JSON.stringify(amber.everything(outsider))).not.toMatch(/lich|ghoul|stranger|crypt/i);
    return amber;
  }),
);

it('names no NPC who is still hidden when another is revealed, sheet and all', () => {
  const amber = prepared();
  reveal(amber);
  amber.send('gm', 'character.open-sheet', { character });
  expect(amber.sheet(character, 'ana').will).toBe(12);
  expect(JSON.stringify(amber.everything('ana'))).not.toMatch(/ghoul/i);
});

it.each([
  ['call', (name) => ({ card: name }), 'stranger'],
  ['call', (name) => ({ card: 'corwin-eric', disguiseAs: name }), 'stranger'],
  ['call', (name) => ({ card: 'corwin-eric', disguiseAs: name }), 'lich'],
  ['destroy-card', (name) => ({ card: name }), 'stranger'],
  ['destroy-card', (name) => ({ card: name, character: undefined }), 'stranger'],
  ['memorize', (name) => ({ cards: [name] }), 'stranger'],
  ['give-card', (name) => ({ card: 'corwin-eric', to: name }), 'lich'],
  ['paint', (name) => ({ subject: name }), 'lich'],
  ['aid', (name) => ({ barrier: name }), 'crypt'],
])("refuses a player's %s as it would for a name that nothing has", (command, input, name) => {
  const refusalOf = (one) =>
    JSON.stringify(prepared().refused('corwin', command, input(one))).replace(one, '');
  expect(refusalOf(name)).toBe(refusalOf('nothing'));
});

it('tells the GM to reveal it before it acts, is called, or deals with a player', () => {
  const amber = prepared();
  for (const [command, input] of [
    ['call', { character, card: 'prey' }],
    ['call', { character: 'corwin', card: 'stranger' }],
    ['give-card', { card: 'prey', to: 'corwin' }],
    ['give-card', { card: 'corwin-eric', to: character }],
  ] as const)
    expect(amber.refusal('gm', `trump.${command}`, input).detail).toMatch(/LICH.* is still hidden/);
});

it('brings its cards and barriers into play when it is revealed', () => {
  const amber = prepared();
  reveal(amber);
  expect(amber.item('ana', 'trump/cards', 'stranger')).toMatchObject({ subject: 'lich' });
  expect(amber.view('ana', 'trump/barriers').map(({ characters }) => characters)).toEqual([
    ['lich'],
    ['fiona', 'lich'],
  ]);
  expect(amber.refused('corwin', 'call', { card: 'stranger' }).code).toBe('barred');
  expect(dataOf(amber.act(character, 'breach', { card: 'prey' }), 'action-taken').findsCard).toBe(false);
});

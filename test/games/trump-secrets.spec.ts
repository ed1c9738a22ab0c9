import { playerOf, seatingOf } from '@test/amber';
import { entriesFetchedBy, everythingFetchedBy } from '@test/outsider';
import { withSharedServer } from '@test/server';

const running = withSharedServer();

type Step = [character: string | null, command: string, input?: object];

async function played(steps: Step[], changes: object) {
  const table = await running.server.table({
    rulesets: ['trump'],
    settings: { tableDice: 'all' },
  });
  const feats = ['basic-tricks', 'advanced-tricks', 'expert-tricks', 'sensing'];
  const family = ['corwin', 'eric', 'fiona', 'brand'].map((id) => [id, { feats, ...changes[id] }]);
  for (const [command, input] of seatingOf(Object.fromEntries(family))) await table.gm.send(command, input);
  for (const [character, command, input] of steps)
    await table[playerOf(character)].send(command.includes('.') ? command : `trump.${command}`, {
      character: character ?? undefined,
      ...input,
    });
  return table;
}

/** The outsider gets the same from both campaigns, by every route. That the insider does not shows that the comparison can fail. */
async function expectSecret(
  outsider: string,
  insider: string,
  plays: Step[][],
  changes: object[] = [{}, {}],
) {
  const tables = await Promise.all(plays.map((steps, index) => played(steps, changes[index])));
  const [one, other] = await Promise.all(tables.map((table) => everythingFetchedBy(table[outsider])));
  expect(one).toEqual(other);
  expect(await entriesFetchedBy(tables[0][insider])).not.toEqual(await entriesFetchedBy(tables[1][insider]));
}

const contact = 'link';

it('hides who is calling from the one called, also after they decline', () =>
  expectSecret(
    'ben',
    'ana',
    ['corwin', 'brand'].map((caller) => [
      [caller, 'call', { id: contact, card: `${caller}-eric` }],
      [caller, 'maintain', { contact }],
      ['eric', 'decline', { contact }],
    ]),
  ));

it('makes a disguise that holds look like a call from its mask', () => {
  const rolled = { bluff: [20], 'sense-motive': [1] };
  const identify: Step = ['eric', 'identify', { contact }];
  return expectSecret('ben', 'cy', [
    [['fiona', 'call', { id: contact, card: 'fiona-eric' }], identify],
    [['brand', 'call', { id: contact, card: 'brand-eric', disguiseAs: 'fiona', rolled }], identify],
  ]);
});

it('hides from its victim who listens, to whom, and whether they hear', () => {
  const talk: Step[] = [
    ['corwin', 'call', { id: contact, card: 'corwin-eric' }],
    ['eric', 'answer', { contact }],
  ];
  return expectSecret(
    'ben',
    'cy',
    [
      [...talk, ['fiona', 'eavesdrop', { card: 'fiona-eric', rolled: { check: [20] } }]],
      [...talk, ['brand', 'eavesdrop', { card: 'brand-corwin', rolled: { check: [2] } }]],
    ],
    [{ fiona: { intelligence: 18 } }, { fiona: { intelligence: 18 } }],
  );
});

it('hides a trap from whoever is given the card', () =>
  expectSecret(
    'ben',
    'ana',
    ['corwin-fiona', 'corwin-brand'].map((card) => [
      ['corwin', 'set-trap', { card, effect: 'paralysis' }],
      ['corwin', 'give-card', { card: 'corwin-fiona', to: 'eric' }],
      ['corwin', 'scan', { cards: ['corwin-brand'], take: 10 }],
    ]),
  ));

it('makes a secret resister look like any helper', () =>
  expectSecret(
    'ana',
    'cy',
    [false, true].map((resisting) => [
      [null, 'raise-barrier', { id: 'ward', characters: ['eric'], dc: 15 }],
      ['fiona', 'aid', { barrier: 'ward', resisting, rolled: { check: [12] } }],
      ['corwin', 'breach', { card: 'corwin-eric', rolled: { attack: [9], cost: [3] } }],
    ]),
  ));

it("hides an NPC's numbers and rolls through a whole fight", () =>
  expectSecret(
    'ana',
    'gm',
    [15, 19].map((face) => [
      [
        'brand',
        'force-contact',
        { id: contact, card: 'brand-corwin', effort: 1, rolled: { attack: [face] } },
      ],
      ['corwin', 'defend', { contest: contact, take10: true }],
      ['corwin', 'lower', { id: 'out', contact, rolled: { attack: [8] } }],
      ['brand', 'defend', { contest: 'out', rolled: { defense: [face] } }],
      ['brand', 'jam', { id: 'jam', cards: ['brand-eric'], rolled: { attack: [face] } }],
      ['eric', 'defend', { contest: 'jam', rolled: { defense: [2] } }],
    ]),
    [{ brand: { will: 4 } }, { brand: { will: 17, intelligence: 20, character: { hitPoints: 60 } } }],
  ));

it('makes a breach under a false face look like any other', () => {
  const changes = {
    corwin: { bluff: 40, disguise: 40 },
    fiona: { bluff: 40, disguise: 40 },
  };
  const posing = { id: contact, disguiseAs: 'brand', appearance: 'disguise', rolled: { attack: [15] } };
  const plays = ['corwin', 'fiona'].map((caller): Step[] => [
    [null, 'raise-barrier', { characters: ['eric'], dc: 10 }],
    [caller, 'breach', { ...posing, card: `${caller}-eric` }],
    ['eric', 'answer', { contact }],
    [caller, 'hang-up', { contact }],
  ]);
  return expectSecret('ben', 'ana', plays, [changes, changes]);
});

it('makes a false face look like the true one', () =>
  expectSecret(
    'ben',
    'cy',
    [{ caller: 'fiona' }, { caller: 'brand', disguiseAs: 'fiona', appearance: 'disguise' }].map(
      ({ caller, ...posing }) => [
        [caller, 'call', { id: contact, card: `${caller}-eric`, ...posing }],
        ['eric', 'answer', { contact }],
      ],
    ),
    [{}, { brand: { bluff: 40, disguise: 40 } }],
  ));

it('names no caller by a plain breach, or by a wound that loses the call', () =>
  expectSecret(
    'ben',
    'ana',
    ['corwin', 'fiona'].map((caller) => [
      [null, 'raise-barrier', { characters: ['eric'], dc: 10 }],
      [caller, 'breach', { card: `${caller}-eric`, id: contact, rolled: { attack: [15] } }],
      [null, 'character.damage', { character: 'corwin', amount: 30 }],
      ['eric', 'decline', { contact }],
    ]),
  ));

it("does not tell a painter the id of another's card", () =>
  expectSecret(
    'cy',
    'ben',
    ['secret', 'other'].map((id) => [
      [null, 'grant-card', { id, holder: 'eric', place: 'Rebma' }],
      [null, 'take-feat', { character: 'fiona', feat: 'basic-artist' }],
      [
        'fiona',
        'paint',
        { id: 'secret', kind: 'sketch', place: 'Arden', rolled: { check: [20], duration: [1, 1] } },
      ],
    ]),
  ));

it('names a prepared NPC by no route, when another is revealed', () =>
  expectSecret(
    'ana',
    'gm',
    ['Lich', 'Wight'].map((name) => {
      const character = name.toLowerCase();
      return [
        [null, 'character.create', { name, kind: 'npc', hidden: true }],
        [null, 'character.create', { name: 'Ghoul', kind: 'npc', hidden: true }],
        [character, 'set-sheet', { capable: true }],
        [null, 'grant-card', { id: `${character}-card`, holder: 'corwin', subject: character }],
        [null, 'grant-card', { holder: 'ghoul', subject: character }],
        [null, 'raise-barrier', { characters: ['eric', character], creator: character, open: true }],
        [null, 'raise-barrier', { name: `${name} ward`, characters: [character], dc: 9 }],
        ['ghoul', 'character.reveal'],
      ];
    }),
  ));

it('finds a call by its alias only for those who know the caller', async () => {
  const table = await running.server.table({ rulesets: ['trump'] });
  for (const [command, input] of seatingOf()) await table.gm.send(command, input);
  await table.ana.send('trump.call', { id: contact, character: 'corwin', card: 'corwin-eric' });
  const statuses = () =>
    Promise.all(
      ['ana', 'ben', 'cy'].map(
        async (member) => (await table[member].request('GET', '/trump/contacts/link')).status,
      ),
    );
  expect(await statuses()).toEqual([200, 404, 404]);
  await table.ben.send('trump.decline', { character: 'eric', contact });
  expect(await statuses()).toEqual([200, 404, 404]);
});

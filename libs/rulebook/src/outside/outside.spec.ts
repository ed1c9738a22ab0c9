import {
  cardsDrawn,
  CharacterId,
  characterId,
  CharacterInput,
  controllerOf,
  diceRolled,
  event,
  EVERYONE,
  hitPointsLost,
  id,
  idIn,
  listOf,
  loseHitPoints,
  policy,
  reaction,
  refuse,
  RequiredField,
  sheet,
  withChoices,
  words,
  z,
} from '@ledger/rules';
import { RulesTable } from '@ledger/testing';
import { seatingOf } from '@test/amber';
import { knocked, knocking, playVault, vault, vaultWith } from '@test/vault';

const picking = (type) => {
  class PickInput extends CharacterInput {
    @RequiredField(type, 'A key') key!: string;
  }
  const command = knocking((context) => context.emit(knocked, { times: 1 }));
  return { pick: { ...command, name: 'vault.pick', input: PickInput, sender: controllerOf('character') } };
};

describe("an outside game's choices", () => {
  const ownKeys = picking(
    withChoices(id, (_, { character }) => words(character ? [`key-of-${character}`] : [])),
  );

  it('are listed only for someone who may send that input', async () => {
    const table = playVault(ownKeys);
    const listed = (by) => table.choices(by, 'vault.pick', 'key', { character: 'fox' });
    expect([await listed('ana'), await listed('gm'), await listed('ben')]).toEqual([
      ['key-of-fox'],
      ['key-of-fox'],
      [],
    ]);
  });

  it('may wait for another field, without closing the command', async () => {
    const table = playVault(ownKeys);
    const status = async (by) => (await table.offer(by, 'vault.pick', {}, { partial: true })).status;
    expect([await status('ana'), await status('ben')]).toEqual(['incomplete', 'refused']);
  });

  it('must come from a collection that there is', () => {
    expect(() => playVault(picking(idIn('keys')))).toThrow(
      'vault.pick takes an id in "keys", which is no collection',
    );
  });
});

it("closes an outside game's sheet with the rest of an NPC's", () => {
  const table = playVault({
    own: sheet({ shape: z.strictObject({ picks: z.int() }), show: () => ({ picks: 2 }) }),
  });
  table.send('gm', 'character.create', { name: 'Hound', kind: 'npc' });
  const picks = (by, character) => table.item(by, 'characters', character).vault?.picks;
  expect([picks('ben', 'fox'), picks('ben', 'hound'), picks('gm', 'hound')]).toEqual([2, undefined, 2]);
  table.send('gm', 'character.open-sheet', { character: 'hound' });
  expect(picks('ben', 'hound')).toBe(2);
});

it('spends a seed without an outside game that follows draws of cards', () => {
  const table = playVault({ drawing: vault.on(cardsDrawn, (own) => ({ ...own, knocks: -1 })) });
  const before = vault.of(table.state);
  expect(table.send('admin', 'ledger.spend-seeds', { seeds: ['open'] })[1].type).toBe('cards.drawn');
  expect(vault.of(table.state)).toEqual(before);
});

it('takes real cards only if they are as many as the draw, from the pile, and all different', () => {
  const drawing = (entered) => () =>
    playVault({ knock: knocking((context) => void context.pile('key', ['a', 'b', 'c'], 2, entered).draw()) });
  expect(drawing(['c', 'a'])).not.toThrow();
  for (const entered of [['a'], ['a', 'b', 'c'], ['a', 'a'], ['a', 'z']])
    expect(drawing(entered)).toThrow('Enter 2 cards that can be drawn, with none twice.');
});

it('refuses an offer before a list of several is filled in, if the rule does', async () => {
  class SeatInput {
    @RequiredField(listOf(characterId, { min: 2, max: 4 }), 'Who') seats!: string[];
  }
  const seat = { ...knocking(() => refuse('too-loud', 'Not now.')), name: 'vault.seat', input: SeatInput };
  const { status, refusal } = await playVault({ seat }).offer('gm', 'vault.seat', {}, { partial: true });
  expect([status, refusal.message]).toEqual(['refused', 'Not now.']);
});

describe("what an outside game adds to another's command", () => {
  const seenBy = (table, events) =>
    ['gm', 'ana', 'eye'].filter((by) => table.sees(by, events.at(-1).audience));
  const echoing = (audience?) => ({
    echo: policy({
      follows: [diceRolled],
      decide: ([{ data }], context) => void context.emit(knocked, { times: data.total }, audience),
    }),
  });

  it.each([
    ['public', ['gm', 'ana', 'eye']],
    ['private', ['gm', 'ana']],
    ['blind', ['gm']],
  ])('is as secret as a %s roll that it follows', (visibility, members) => {
    const table = playVault(echoing());
    expect(seenBy(table, table.send('ana', 'dice.roll', { formula: '1d20', visibility }))).toEqual(members);
  });

  it('is as public as it says', () => {
    const table = playVault(echoing(EVERYONE));
    expect(
      seenBy(table, table.send('ana', 'dice.roll', { formula: '1d20', visibility: 'blind' })),
    ).toHaveLength(3);
  });

  it.each([
    [{ kind: 'pc' }, ['gm', 'ana', 'eye']],
    [{ kind: 'npc' }, ['gm']],
    [{ kind: 'npc', hidden: true }, ['gm']],
  ])('rolls as secretly as the wound of %j', (victim, members) => {
    const luck = reaction('character.damage', (_, context) => {
      const die = context.dice('luck', '1d6');
      return () => void die.roll();
    });
    const table = playVault({ luck });
    table.send('gm', 'character.create', { name: 'Ogre', hitPoints: 9, ...victim });
    const events = table.send('gm', 'character.damage', { character: 'ogre', amount: 7 });
    expect([events.at(-1).type, seenBy(table, events)]).toEqual(['dice.rolled', members]);
  });

  it("is not sealed for one character by another's closed sheet", () => {
    const rested = event({
      type: 'vault.rested',
      summary: '',
      shape: z.strictObject({ character: CharacterId }),
      text: () => '',
    });
    const each = reaction('character.rest', (_, context) => (events) => {
      for (const { data } of events) context.emit(rested, { character: data.character });
      context.emit(knocked, { times: events.length });
    });
    const table = playVault({ rested, each });
    table.send('gm', 'character.create', { name: 'Mule', kind: 'npc' });
    const added = table
      .send('gm', 'character.rest', { characters: ['fox', 'mule'], kind: 'short' })
      .slice(-3);
    expect(added.map((one) => seenBy(table, [one]))).toEqual([['gm', 'ana', 'eye'], ['gm'], ['gm']]);
  });

  it.each([
    ['draws before the command', (context) => context.dice('dream', '1d6').roll({ audience: EVERYONE })],
    ['must name its audience', (context) => context.emit(knocked, { times: 1 })],
  ])('is stopped where it comes first and %s', (says, first) => {
    const table = playVault({ early: reaction('character.rest', (_, context) => void first(context)) });
    expect(() => table.send('gm', 'character.rest', { character: 'fox', kind: 'short' })).toThrow(says);
  });
});

it('takes a loss of less than no hit points as none', () => {
  const glancing = reaction('character.rest', (_, context) => () => loseHitPoints(context, 'ogre', -5, null));
  const table = playVault({ glancing });
  table.send('gm', 'character.create', { name: 'Ogre', hitPoints: 9 });
  table.send('gm', 'character.rest', { character: 'fox', kind: 'short' });
  expect(table.item('gm', 'characters', 'ogre').hitPoints).toEqual({ current: 9, max: 9, temporary: 0 });
});

it.each(['auto', 'roll20', 'foundry', 'avrae'])(
  "reads a game's own dice alike in the dialect %s",
  (diceDialect) => {
    const knock = knocking((context) =>
      context.emit(knocked, { times: context.dice('knock', '3d10cs>=8').roll().total }),
    );
    const settings = { tableDice: 'all', diceDialect };
    const table = playVault({ knock }, { settings, knock: { rolled: { knock: [9, 8, 7] } } });
    expect(table.sentences('eye').at(-1)).toBe('2 knocks');
  },
);

describe("an outside game's policies", () => {
  const on = (type, decide) => policy({ follows: [type], decide: (_, context) => void decide(context) });
  const hurt = on(diceRolled, (context) => loseHitPoints(context, 'ogre', 1, null));
  const shake = on(hitPointsLost, (context) => context.emit(knocked, { times: 1 }));
  function rolling(definitions) {
    const table = new RulesTable([vaultWith(definitions)]);
    table.send('gm', 'character.create', { name: 'Ogre', hitPoints: 9 });
    return table.send('gm', 'dice.roll', { formula: '1d6' }).map(({ type }) => type);
  }

  it.each([[{ a: hurt, b: shake }], [{ a: shake, b: hurt }]])(
    'follow each other in any order (%#)',
    (definitions) =>
      expect(rolling(definitions)).toEqual(['dice.rolled', 'hit-points.lost', 'vault.knocked']),
  );

  it("are followed by our games' own", () => {
    const fell = on(knocked, (context) => loseHitPoints(context, 'eric', 1000, null));
    const table = new RulesTable([vaultWith({ fell }), 'trump']);
    for (const [command, input] of seatingOf()) table.send('gm', command, input);
    table.send('ana', 'trump.call', { character: 'corwin', card: 'corwin-eric' });
    expect(table.awaited('ben')).not.toEqual([]);
    table.send('cy', 'vault.knock');
    expect(table.awaited('ben')).toEqual([]);
  });

  it.each([
    [
      'without end',
      { hurt, shake, again: on(knocked, (context) => loseHitPoints(context, 'ogre', 1, null)) },
    ],
    ['cannot roll', { one: on(diceRolled, (context) => context.dice('more', '1d6')) }],
    ['cannot refuse, and this one says: No.', { one: on(diceRolled, () => refuse('too-loud', 'No.')) }],
  ])('are stopped with "%s"', (says, definitions) => expect(() => rolling(definitions)).toThrow(says));
});

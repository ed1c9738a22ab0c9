import { RulesTable } from '@ledger/testing';

const mira = { character: 'mira' };

function party(settings = {}) {
  const table = new RulesTable([], { settings: { tableDice: 'all', ...settings } });
  table.send('gm', 'character.create', { name: 'Mira', player: 'ana', hitPoints: 30, stats: { dex: 3 } });
  table.send('gm', 'character.create', { name: 'Tor', player: 'ben', hitPoints: 40 });
  table.send('gm', 'character.create', { name: 'Ogre', kind: 'npc', hitPoints: 50 });
  return Object.assign(table, { sheet: (id) => table.item('gm', 'characters', id) });
}

describe('stats', () => {
  it('are set and removed by their own player, and read into every formula', () => {
    const table = party();
    table.send('ana', 'character.set-stats', { ...mira, stats: { Wis: 2, dex: null } });
    expect(table.sheet('mira').stats).toEqual({ wis: 2 });
    expect(table.refusal('ben', 'character.set-stats', { ...mira, stats: { wis: 9 } }).code).toBe(
      'not-your-character',
    );
    const rolling = { ...mira, formula: '1d8+@wis', rolled: { roll: [5] } };
    for (const [command, more] of [
      ['dice.roll'],
      ['character.damage'],
      ['character.gain', { resource: 'gold' }],
    ] as const)
      expect(table.send('ana', command, { ...rolling, ...more })[0].data).toMatchObject({
        formula: '1d8+2[wis]',
        total: 7,
      });
    expect(table.sheet('mira')).toMatchObject({
      hitPoints: { current: 23 },
      resources: { gold: { current: 7 } },
    });
  });

  it('are refused when unknown, or when the roll is for no one character', () => {
    const table = party();
    expect(table.refusal('ana', 'dice.roll', { ...mira, formula: '1d20+@str' })).toMatchObject({
      code: 'unknown-stat',
      detail: 'The sheet has no stat @str. It has @dex, @level.',
    });
    expect(table.refusal('ana', 'dice.roll', { formula: '1d20+@dex' }).detail).toMatch(
      'for no one character',
    );
    const both = { characters: ['mira', 'tor'], formula: '@dex' };
    expect(table.refusal('gm', 'character.heal', both).detail).toMatch('for no one character');
  });
});

describe('a saved roll', () => {
  const save = (table, formula) =>
    table.send('ana', 'character.save-roll', { ...mira, name: 'Long Sword', formula });

  it("is found by any spelling, takes today's stats, and takes advantage and a bonus", () => {
    const table = party();
    save(table, '1d20+@dex');
    expect(table.sheet('mira').rolls).toEqual({ 'long-sword': { name: 'Long Sword', formula: '1d20+@dex' } });
    table.send('ana', 'character.set-stats', { ...mira, stats: { dex: 4 } });
    const input = { ...mira, saved: 'long_sword', formula: 'adv +1d4', rolled: { roll: [6, 15, 2] } };
    expect(table.send('ana', 'dice.roll', input)[0].data).toMatchObject({
      formula: '2d20kh1+4[dex]+1d4',
      label: 'Long Sword',
      total: 21,
    });
    save(table, null);
    expect(table.refusal('ana', 'dice.roll', input).code).toBe('unknown-roll');
  });

  it('keeps its meaning and its secrecy when the dialect changes', () => {
    const table = party({ diceDialect: 'roll20' });
    save(table, '/gr 3d10>7');
    table.send('gm', 'campaign.configure', { settings: { diceDialect: 'auto' } });
    expect(
      table.send('ana', 'dice.roll', {
        ...mira,
        saved: 'long sword',
        formula: '+1',
        rolled: { roll: [7, 6, 10] },
      }),
    ).toMatchObject([{ data: { total: 3 }, audience: { gm: true, members: ['ana'] } }]);
  });

  it('says what is missing', () => {
    const table = party();
    save(table, '1d20');
    const detail = (input) => table.refusal('ana', 'dice.roll', input).detail;
    expect(detail({})).toBe('formula is required.');
    expect(detail({ saved: 'long sword' })).toBe('character is needed to find a saved roll.');
    expect(detail({ ...mira, saved: 'axe' })).toBe(
      'Mira has no saved roll called axe. The sheet has Long Sword.',
    );
    expect(detail({ ...mira, saved: 'long sword', formula: '1d4' })).toMatch('a bonus with its sign');
    expect(detail({ ...mira, formula: 'adv' })).toMatch('formula cannot be rolled');
  });
});

describe('resources', () => {
  it('have no overdraft, stop at their maximum, and pass whole or not at all', () => {
    const table = party();
    const arrows = { ...mira, resource: 'Arrows' };
    table.send('ana', 'character.set-resource', { ...arrows, amount: 18, max: 20 });
    table.send('ana', 'character.gain', { ...arrows, amount: 5 });
    table.send('ana', 'character.spend', { ...mira, resource: 'ARROWS ', amount: 8 });
    expect(table.refusal('ana', 'character.spend', { ...arrows, amount: 13 }).code).toBe('not-enough');
    table.send('ben', 'character.set-resource', { character: 'tor', resource: 'arrows', amount: 0, max: 5 });
    expect(table.refusal('ana', 'character.give', { ...arrows, to: 'tor', amount: 6 }).code).toBe('no-room');
    table.send('ana', 'character.give', { ...arrows, to: 'tor', amount: 5 });
    expect(['mira', 'tor'].map((id) => table.sheet(id).resources.arrows.current)).toEqual([7, 5]);
  });
});

describe('a rest', () => {
  function worn(settings = {}) {
    const table = party(settings);
    table.send('ana', 'character.set-resource', {
      ...mira,
      resource: 'Ki',
      amount: 1,
      max: 4,
      refills: 'short-rest',
    });
    table.send('ana', 'character.set-resource', {
      ...mira,
      resource: 'Slots',
      amount: 0,
      max: 2,
      refills: 'long-rest',
    });
    table.send('ana', 'character.set-resource', { ...mira, resource: 'Arrows', amount: 3, max: 20 });
    table.send('ana', 'character.damage', { ...mira, amount: 12 });
    return table;
  }

  it.each([
    ['short', {}, [4, 0, 3, 18]],
    ['long', {}, [4, 2, 3, 30]],
    ['long', { longRestHeals: false }, [4, 2, 3, 18]],
  ])('that is %s, under %j, refills what is due', (kind, settings, expected) => {
    const table = worn(settings);
    table.send('ana', 'character.rest', { characters: ['mira'], kind });
    const { resources, hitPoints } = table.sheet('mira');
    expect(
      [resources.ki, resources.slots, resources.arrows, hitPoints].map(({ current }) => current),
    ).toEqual(expected);
  });

  it('does not tell what an NPC has, or whether it was hurt', () => {
    const [hurt, whole] = [party(), party()];
    hurt.send('gm', 'character.damage', { character: 'ogre', amount: 5 });
    whole.send('gm', 'character.set-resource', {
      character: 'ogre',
      resource: 'Rage',
      amount: 0,
      max: 2,
      refills: 'long-rest',
    });
    for (const table of [hurt, whole])
      table.send('gm', 'character.rest', { characters: ['mira', 'ogre'], kind: 'long' });
    expect(hurt.everything('ana')).toEqual(whole.everything('ana'));
  });
});

describe('many at once', () => {
  const all = ['mira', 'tor', 'ogre'];
  const hitPoints = (table) => all.map((id) => table.sheet(id).hitPoints.current);

  it('take one roll, halved and rounded down for those who saved', () => {
    const table = party();
    const input = { characters: all, half: ['tor', 'ogre'], formula: '3d6', rolled: { roll: [6, 5, 4] } };
    table.send('gm', 'character.damage', input);
    expect(hitPoints(table)).toEqual([15, 33, 43]);
    expect(
      table
        .feed('ana')
        .slice(-4)
        .map((event) => event.text ?? event),
    ).toEqual([
      'GM rolls 3d6 for damage with real dice: 15',
      'Mira loses 15 hit points',
      'Tor loses 7 hit points',
      'sealed',
    ]);
    table.send('gm', 'character.heal', { characters: all, amount: 10 });
    expect(hitPoints(table)).toEqual([25, 40, 50]);
  });

  it('keep the roll secret when only NPCs take it', () => {
    const table = party();
    table.send('gm', 'character.create', { name: 'Imp', hidden: true, hitPoints: 9 });
    table.send('gm', 'character.damage', { characters: ['ogre', 'imp'], formula: '1d4' });
    expect(table.feed('ana').slice(-3)).toEqual(['sealed', 'sealed', 'sealed']);
    table.send('gm', 'character.open-sheet', { character: 'ogre' });
    expect(JSON.stringify(table.everything('ana'))).not.toMatch(/imp/i);
  });

  it('split XP into equal shares, rounded down', () => {
    const table = party();
    table.send('gm', 'character.award-xp', { characters: all, amount: 200, split: true });
    table.send('gm', 'character.award-xp', { characters: ['mira', 'tor'], amount: 10 });
    expect(all.map((id) => table.sheet(id).xp)).toEqual([76, 76, 66]);
  });

  it.each([
    ['ana', 'damage', { characters: ['mira', 'tor'], amount: 1 }, 'not yours to play'],
    ['gm', 'damage', { characters: ['mira'], half: ['tor'], amount: 1 }, 'half names "tor"'],
    ['gm', 'damage', { ...mira, characters: ['tor'], amount: 1 }, 'characters has no use beside character'],
    ['gm', 'damage', { characters: ['mira', 'MIRA'], amount: 1 }, 'lists "mira" twice'],
    ['gm', 'heal', { amount: 1 }, 'character is required'],
    ['gm', 'heal', { characters: ['mira', 'nobody'], amount: 1 }, 'no character "nobody"'],
    ['gm', 'award-xp', { characters: all, amount: 2, split: true }, 'less than 1 each'],
    ['gm', 'remove-condition', { characters: all, condition: 'prone' }, 'Mira is not prone'],
  ])('refuse %s a %s with %j', (by, command, input, why) =>
    expect(party().refusal(by, `character.${command}`, input).detail).toMatch(why),
  );

  it('stop at the floor, after temporary hit points', () => {
    const table = party({ hitPointFloor: 0 });
    table.send('gm', 'character.grant-temporary-hit-points', { characters: ['mira'], amount: 4 });
    const [loss] = table.send('gm', 'character.damage', { characters: all, amount: 45 });
    expect(loss.data).toMatchObject({ amount: 34, fromTemporary: 4, pastFloor: 11 });
    expect(hitPoints(table)).toEqual([0, 0, 5]);
  });
});

it('finds a stat that was typed in full-width letters', () => {
  const table = new RulesTable([]);
  table.send('gm', 'character.create', { name: 'Rin', stats: { ＤＥＸ: 3 } });
  const [roll] = table.send('gm', 'dice.roll', { character: 'rin', formula: '1d20+@ＤＥＸ' });
  expect(roll.data.formula).toBe('1d20+3[dex]');
});

it('says why a saved roll with no d20 cannot have advantage', () => {
  const table = new RulesTable([]);
  table.send('gm', 'character.create', { name: 'Rin' });
  table.send('gm', 'character.save-roll', { character: 'rin', name: 'Damage', formula: '1d8+3' });
  expect(
    table.refusal('gm', 'dice.roll', { character: 'rin', saved: 'damage', formula: 'adv' }).detail,
  ).toMatch('need a roll with a single 1d20, and this is 1d8+3.');
});

describe('loot for several', () => {
  const loot = { characters: ['mira', 'tor', 'ogre'], resource: 'Gold' };
  const purses = (table) => loot.characters.map((id) => table.sheet(id).resources.gold.current);

  it('is split into equal shares, rounded down, with a word on what is left over', async () => {
    const [table, input] = [party(), { ...loot, amount: 100, split: true }];
    expect((await table.offer('gm', 'character.gain', input)).quotes).toEqual([
      { kind: 'warning', text: 'Each gains 33 Gold, with 1 left over' },
    ]);
    table.send('gm', 'character.gain', input);
    expect(purses(table)).toEqual([33, 33, 33]);
    expect(table.feed('ana').slice(-2)).toMatchObject([
      { text: 'Tor gains 33 Gold, a share of 100' },
      'sealed',
    ]);
    expect(table.refusal('gm', 'character.gain', { ...input, amount: 2 }).code).toBe('nothing-to-split');
    expect(table.refusal('ana', 'character.gain', input).code).toBe('not-your-character');
  });

  it('is rolled once, goes whole to each unless it is split, and stops at each maximum', () => {
    const table = party();
    table.send('gm', 'character.set-resource', { character: 'tor', resource: 'gold', amount: 0, max: 50 });
    const rolled = { ...loot, formula: '2d6*10', rolled: { roll: [3, 4] } };
    table.send('gm', 'character.gain', { ...rolled, split: true });
    table.send('gm', 'character.gain', rolled);
    expect(purses(table)).toEqual([93, 50, 93]);
  });
});

import { RulesTable } from '@ledger/testing';

const mira = { character: 'mira' };
const WIZARD = { name: 'Mira', level: 5, xp: 6500, hitPoints: 32, stats: { con: 2 } };

function wizard({ by = 'ana', input = {}, settings = {}, rules = undefined } = {}) {
  const table = new RulesTable([], { settings: { tableDice: 'all', ...settings }, rules });
  table.send(by, 'character.create', { ...WIZARD, ...(by === 'gm' && { player: 'ana' }), ...input });
  return {
    table,
    ana: (verb, more) => table.send('ana', `character.${verb}`, { ...mira, ...more }),
    sheet: () => table.item('ben', 'characters', 'mira'),
    rollLevel: () =>
      table.send('ana', 'dice.roll', { ...mira, formula: '1d4+@level', rolled: { roll: [1] } })[0].data
        .total - 1,
  };
}

describe('a player', () => {
  it('makes a character of their own, which goes by its name', () => {
    expect(wizard().sheet()).toMatchObject({
      id: 'ana_mira',
      kind: 'pc',
      player: 'ana',
      level: 5,
      hitPoints: { max: 32 },
    });
  });

  it.each([
    [{ kind: 'npc' }],
    [{ player: 'ben' }],
    [{ hidden: true }],
    [{ count: 2 }],
    [{ copyOf: 'mira' }],
    [{ id: 'x' }],
  ])('cannot make one with %j', (input) =>
    expect(wizard().table.refusal('ana', 'character.create', { name: 'Twin', ...input }).code).toBe(
      'gm-only',
    ),
  );

  it('learns nothing of a hidden NPC by taking its name, and the GM keeps its alias', () => {
    const tables = [{ name: 'Lich' }, { name: 'Lich', id: 'lich' }, { name: 'Ghoul' }].map((npc) => {
      const { table } = wizard();
      table.send('gm', 'character.create', { ...npc, hidden: true });
      table.send('ana', 'character.create', { name: 'Lich', hitPoints: 9 });
      table.send('ana', 'character.damage', { character: 'lich', amount: 1 });
      return table;
    });
    for (const table of tables.slice(1)) expect(table.everything('ana')).toEqual(tables[0].everything('ana'));
    expect(tables[0].idOf('lich')).toMatch(/^npc-/);
  });

  it("means their own character by a name that another player's has too", () => {
    const { table } = wizard();
    table.send('ben', 'character.create', WIZARD);
    expect(['ana', 'ben'].map((by) => table.idOf('mira', by))).toEqual(['ana_mira', 'ben_mira']);
  });

  it('fills in a blank sheet, and keeps their wounds when they correct it', () => {
    const { table, ana, sheet } = wizard({ by: 'gm', input: { level: undefined, hitPoints: undefined } });
    ana('fill-in', { level: 5, hitPoints: 30 });
    ana('damage', { amount: 10 });
    ana('fill-in', { hitPoints: 32 });
    expect(sheet()).toMatchObject({ level: 5, hitPoints: { current: 22, max: 32 } });
    ana('fill-in', { name: 'Myra', level: 3, hitPoints: 20 });
    expect(sheet()).toMatchObject({ name: 'Myra', level: 3, hitPoints: { current: 10, max: 20 } });
    ana('fill-in', { hitPoints: 4 });
    expect(sheet().hitPoints).toMatchObject({ current: 1, max: 4 });
    expect(table.refusal('ben', 'character.fill-in', { ...mira, level: 9 }).code).toBe('not-your-character');
  });
});

describe('a new level', () => {
  it.each([
    [{ hitPoints: 6 }, 6, 38],
    [{ formula: '1d6+@con', rolled: { roll: [4] } }, 6, 38],
    [{ formula: '1d6-3', rolled: { roll: [1] } }, 6, 33],
    [{ formula: '4+@con' }, 6, 38],
    [{ level: 8, hitPoints: 18 }, 8, 50],
  ])('with %j is level %i, with %i hit points', (input, level, max) => {
    const { ana, sheet, rollLevel } = wizard();
    ana('level-up', input);
    expect([sheet().level, rollLevel(), sheet().hitPoints]).toEqual([
      level,
      level,
      { current: max, max, temporary: 0 },
    ]);
  });

  it.each([
    [10, 28],
    [44, -12],
  ])('after %i damage leaves %i of 38', (amount, current) => {
    const { ana, sheet } = wizard();
    ana('damage', { amount });
    ana('level-up', { hitPoints: 6 });
    expect(sheet().hitPoints).toMatchObject({ current, max: 38 });
  });

  it.each([
    ['ben', { hitPoints: 6 }, 'not yours to play'],
    ['ana', {}, 'hitPoints or formula is required'],
    ['ana', { level: 5, hitPoints: 6 }, 'Mira is level 5 already'],
  ])('is refused to %s with %j', (by, input, why) =>
    expect(wizard().table.refusal(by, 'character.level-up', { ...mira, ...input }).detail).toMatch(why),
  );

  it.each([
    ['fifth-edition', 13_999, { level: 6, xp: 14_000, reached: false }],
    ['fifth-edition', 14_000, { level: 6, xp: 14_000, reached: true }],
    ['third-edition', 14_000, { level: 6, xp: 15_000, reached: false }],
    ['none', 14_000, undefined],
  ])('by the table %s, with %i XP, is %j', (levelTable, xp, next) =>
    expect(wizard({ settings: { levelTable }, input: { xp } }).sheet().nextLevel).toEqual(next),
  );

  it("shows an outsider nothing of an NPC's numbers", () => {
    const [one, other] = [0, 1].map((more) => {
      const { table } = wizard();
      const ogre = { character: 'ogre' };
      table.send('gm', 'character.create', { name: 'Ogre', kind: 'npc', hitPoints: 9, xp: 900 * more });
      table.send('gm', 'character.level-up', { ...ogre, level: 2 + more, hitPoints: more });
      table.send('gm', 'character.fill-in', {
        ...ogre,
        name: 'Brute',
        hitPoints: 20 + more,
        reason: `${more}`,
      });
      table.send('gm', 'character.gain', { ...ogre, resource: 'Gold', amount: 1 + more });
      table.send('gm', 'character.rename-resource', { ...ogre, resource: 'Gold', to: `Loot ${more}` });
      return table.everything('ana');
    });
    expect(one).toEqual(other);
  });
});

describe('a stat called level', () => {
  it("sets the sheet's level, so that the two cannot disagree", () => {
    const { ana, sheet, rollLevel } = wizard({ input: { level: undefined, stats: { level: 4 } } });
    expect([sheet().level, sheet().stats]).toEqual([4, {}]);
    ana('set-stats', { stats: { level: 7, con: 1 } });
    expect([sheet().level, rollLevel(), sheet().stats]).toEqual([7, 7, { con: 1 }]);
  });

  it('that rules version 2 kept is rolled as before, until the level is next set', () => {
    const { table, ana, sheet, rollLevel } = wizard({
      by: 'gm',
      rules: 2,
      input: { level: 1, stats: { level: 5 } },
    });
    table.upgrade();
    expect(rollLevel()).toBe(5);
    ana('level-up', { hitPoints: 6 });
    expect([sheet().level, rollLevel(), sheet().stats]).toEqual([6, 6, {}]);
  });
});

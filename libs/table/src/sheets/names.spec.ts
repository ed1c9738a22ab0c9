import { RulesTable } from '@ledger/testing';

const mira = { character: 'mira' };

function party(rules?: number) {
  const table = new RulesTable([], { rules });
  table.send('gm', 'character.create', { name: 'Mira', player: 'ana', stats: { str: 3, 'str-save': 5 } });
  table.send('gm', 'character.create', { name: 'Tor', player: 'ben' });
  const sheet = (id = 'mira') => table.item('gm', 'characters', id);
  return {
    table,
    sheet,
    ana: (verb, input) => table.send('ana', `character.${verb}`, { ...mira, ...input }),
    refusal: (verb, input) => table.refusal('ana', `character.${verb}`, { ...mira, ...input }),
    amounts: (id?) =>
      Object.fromEntries(Object.values(sheet(id).resources).map(({ name, current }) => [name, current])),
    formulas: () =>
      Object.fromEntries(Object.values(sheet().rolls).map(({ name, formula }) => [name, formula])),
  };
}

describe('the names of resources and saved rolls', () => {
  it.each([
    ['Axe +1', 'Axe -1'],
    ['Axe +1', 'Axe 1'],
    ['Axe+1', 'Axe-1'],
    ['Axe (−1)', 'Axe (1)'],
    ['Potion', 'Potion+'],
    ['Potion ★', 'Potion ★★'],
    ['🔥 Bolt', '❄️ Bolt'],
    ['Rope 1.5', 'Rope 1/5'],
    ['Bạc', 'Bác'],
    ['Ore', 'Öre'],
    ['Bow -d4', 'Bow d4'],
    ['Axe - 1', 'Axe 1'],
    ['ガラス', 'カラス'],
  ])('tell %s from %s', (one, other) => {
    const { ana, amounts, formulas } = party();
    for (const [name, amount] of [
      [one, 4],
      [other, 6],
    ]) {
      ana('gain', { resource: name, amount });
      ana('save-roll', { name, formula: `1d${amount}` });
    }
    ana('spend', { resource: other, amount: 1 });
    ana('give', { resource: one, to: 'tor', amount: 1 });
    ana('give', { resource: other, to: 'tor', amount: 3 });
    expect([amounts(), amounts('tor')]).toEqual([
      { [one]: 3, [other]: 2 },
      { [one]: 1, [other]: 3 },
    ]);
    expect(formulas()).toEqual({ [one]: '1d4', [other]: '1d6' });
  });

  it.each([
    ['Axe +1', 'axe+1'],
    ['Axe +1', 'ＡＸＥ ＋１'],
    ['Axe -1', 'axe (−1)'],
    ['Axe -1', 'axe-minus-1'],
    ['Slots 1', 'slots-1'],
    ['Épée', 'epee'],
    ['Axe -1', 'Axe - 1'],
    ['Slots 1st', 'Slots - 1st'],
    ['½ ration', '1/2 Ration'],
  ])('find %s as %s', (name, typed) => {
    const { ana, amounts } = party();
    ana('gain', { resource: name, amount: 4 });
    ana('gain', { resource: typed, amount: 1 });
    expect(amounts()).toEqual({ [name]: 5 });
  });

  it('were folded under rules version 2, and what was kept then is found by its name or its key', () => {
    const { table, ana, sheet, amounts } = party(2);
    ana('gain', { resource: 'Bolts +1', amount: 4 });
    ana('gain', { resource: 'Bolts -1', amount: 6 });
    table.upgrade();
    for (const resource of ['bolts +1', 'bolts-1']) ana('spend', { resource, amount: 1 });
    for (const resource of ['Bolts -1', 'Bolts 1']) ana('gain', { resource, amount: 2 });
    expect(amounts()).toEqual({ 'Bolts +1': 8, 'Bolts -1': 2, 'Bolts 1': 2 });
    expect(sheet().resources['bolts-1'].name).toBe('Bolts +1');
  });

  it('may differ only by an accent that is left off, for something new', () => {
    const { ana, amounts } = party();
    for (const resource of ['Peña', 'Pena']) ana('set-resource', { resource, amount: 7, create: true });
    ana('spend', { resource: 'pena', amount: 1 });
    expect(amounts()).toEqual({ Peña: 7, Pena: 6 });
  });

  it('are refused for something new if they are taken', () => {
    const { ana, refusal } = party();
    ana('set-resource', { resource: 'Gold', amount: 120, create: true });
    ana('save-roll', { name: 'Axe', formula: '1d8', create: true });
    expect(refusal('set-resource', { resource: 'gold', amount: 50, create: true }).detail).toMatch(
      'Mira already has Gold',
    );
    expect(refusal('save-roll', { name: 'AXE', formula: '1d4', create: true }).code).toBe('name-taken');
  });
});

describe('renaming', () => {
  it('moves a resource or a roll whole, frees its old name, and takes no name that is in use', () => {
    const { ana, refusal, sheet, formulas } = party();
    ana('set-resource', { resource: 'Slots', amount: 1, max: 3, refills: 'long-rest' });
    ana('gain', { resource: 'gold', amount: 5 });
    ana('save-roll', { name: 'Axe', formula: '1d8' });
    expect(refusal('rename-resource', { resource: 'slots', to: 'GOLD' }).code).toBe('name-taken');
    ana('rename-resource', { resource: 'slots', to: 'Mana' });
    ana('rename-resource', { resource: 'gold', to: 'Gold' });
    ana('rename-roll', { name: 'axe', to: 'Axe +1' });
    ana('save-roll', { name: 'Axe', formula: '1d6' });
    expect(sheet().resources).toEqual({
      gold: { name: 'Gold', current: 5, max: null, refills: null },
      mana: { name: 'Mana', current: 1, max: 3, refills: 'long-rest' },
    });
    expect(formulas()).toEqual({ Axe: '1d6', 'Axe +1': '1d8' });
  });

  it('a stat rewrites the rolls that use it, and removing it is refused while they do', () => {
    const { ana, refusal, sheet, formulas } = party();
    ana('save-roll', { name: 'Axe', formula: '(@STR)d6+@{str}-@str-1+@str-save' });
    ana('save-roll', { name: 'Shove', formula: '/gr 1d20+@str' });
    expect(refusal('set-stats', { stats: { str: null, might: 3 } }).detail).toMatch(
      '@str is needed for Axe and Shove',
    );
    expect(refusal('rename-stat', { stat: 'str', to: 'str-save' }).code).toBe('name-taken');
    ana('rename-stat', { stat: 'str', to: 'Might' });
    expect(sheet().stats).toEqual({ might: 3, 'str-save': 5 });
    expect(formulas()).toEqual({ Axe: '(@might)d6+@{might}-@might-1+@str-save', Shove: '/gr 1d20+@might' });
  });

  it('shows an outsider nothing of a secret roll', () => {
    const [one, other] = ['/gr 1d20+@str', '/gr 1d4'].map((formula, index) => {
      const { table, ana } = party();
      ana('save-roll', { name: 'Steal', formula });
      ana('rename-stat', { stat: 'str', to: 'might' });
      ana('rename-roll', { name: 'Steal', to: `Plan ${index}` });
      return table.everything('ben');
    });
    expect(one).toEqual(other);
  });
});

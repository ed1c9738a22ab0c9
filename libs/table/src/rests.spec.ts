import { RulesTable } from '@ledger/testing';

function party(options = {}) {
  const table = new RulesTable([], options);
  const gm = (command, input = {}) => table.send('gm', command, input);
  gm('character.create', { name: 'Mira', player: 'ana', hitPoints: 60 });
  gm('character.create', { name: 'Tor', player: 'ben', hitPoints: 40 });
  gm('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 50 });
  gm('character.damage', { character: 'tor', amount: 10 });
  return { table, gm, sheet: (id = 'mira') => table.item('gm', 'characters', id) };
}

const mira = { character: 'mira' };
const together = { characters: ['mira', 'tor'], kind: 'long' };

describe('someone who is down', () => {
  it.each([
    ['at -15', {}, 'character.damage', { amount: 75 }, -15],
    ['at -1', {}, 'character.damage', { amount: 61 }, -1],
    ['at a floor of 0', { hitPointFloor: 0 }, 'character.damage', { amount: 75 }, 0],
    ['marked Dead', {}, 'character.add-condition', { condition: 'Dead' }, 60],
  ])('%s gains nothing when the party rests, and cannot rest alone', (_, settings, command, input, left) => {
    const { table, gm, sheet } = party({ settings });
    gm('character.set-resource', { ...mira, resource: 'Slots', amount: 0, max: 2, refills: 'long-rest' });
    gm(command, { ...mira, ...input });
    gm('character.rest', together);
    expect(sheet()).toMatchObject({ hitPoints: { current: left }, resources: { slots: { current: 0 } } });
    expect(sheet('tor').hitPoints.current).toBe(40);
    expect(table.feed('ben').at(-3).text).toBe('Mira is down, and gains nothing from a long rest');
    expect(table.refusal('ana', 'character.rest', { ...mira, kind: 'short' }).code).toBe('cannot-rest');
  });

  it('is not someone at 0 with no floor, or someone whose faint is over within the rest', () => {
    const { gm, sheet } = party();
    gm('character.damage', { ...mira, amount: 60 });
    gm('character.add-condition', { ...mira, condition: 'unconscious', minutes: 1 });
    gm('character.rest', together);
    expect(sheet()).toMatchObject({ hitPoints: { current: 60 }, conditions: [] });
  });

  it('cannot be told from the outside, among NPCs who rest', () => {
    const [standing, fallen] = [1, 70].map((amount) => {
      const { table, gm } = party();
      gm('character.damage', { character: 'ogre', amount });
      gm('character.rest', { characters: ['tor', 'ogre'], kind: 'long' });
      return table.everything('ana');
    });
    expect(standing).toEqual(fallen);
  });

  it('rose again under rules version 2', () => {
    const { gm, sheet } = party({ rules: 2 });
    gm('character.damage', { ...mira, amount: 75 });
    gm('character.rest', together);
    expect(sheet().hitPoints.current).toBe(60);
  });
});

describe('a rest', () => {
  it('is refused to a player in a fight', () => {
    const { table, gm } = party();
    gm('encounter.start', { characters: ['tor', 'ogre'] });
    expect(table.refusal('ben', 'character.rest', { character: 'tor', kind: 'long' }).detail).toMatch(
      'middle of a fight',
    );
  });

  it.each([
    [3, 'long', 0],
    [3, 'short', 7],
    [2, 'long', 7],
  ])('under rules version %i, if %s, leaves %i of 7 temporary hit points', (rules, kind, temporary) => {
    const { gm, sheet } = party({ rules });
    gm('character.grant-temporary-hit-points', { ...mira, amount: 7 });
    gm('character.rest', { ...mira, kind });
    expect(sheet().hitPoints).toEqual({ current: 60, max: 60, temporary });
  });

  it.each([
    [5, 0, 'long', 2],
    [5, 4, 'long', 5],
    [1, 0, 'long', 1],
    [5, 0, 'short', 0],
  ])('takes %i hit dice with %i left, if %s, to %i', (max, amount, kind, current) => {
    const { gm, sheet } = party();
    gm('character.set-resource', { ...mira, resource: 'Hit dice', amount, max, refills: 'long-rest-half' });
    gm('character.rest', { ...mira, kind });
    expect(sheet().resources['hit-dice'].current).toBe(current);
  });
});

it('lets only the GM raise someone who is marked dead, and not by healing the party', () => {
  const { table, gm, sheet } = party();
  const dead = { ...mira, condition: 'Dead' };
  gm('character.damage', { ...mira, amount: 60 });
  gm('character.add-condition', dead);
  expect(table.refusal('ana', 'character.remove-condition', dead).code).toBe('gm-only');
  expect(table.refusal('ana', 'character.heal', { ...mira, amount: 5 }).code).toBe('cannot-heal');
  expect(table.refusal('gm', 'character.heal', { characters: ['mira', 'tor'], amount: 5 }).code).toBe(
    'cannot-heal',
  );
  gm('character.heal', { ...mira, amount: 1 });
  gm('character.remove-condition', dead);
  expect(sheet()).toMatchObject({ hitPoints: { current: 1 }, conditions: [] });
});

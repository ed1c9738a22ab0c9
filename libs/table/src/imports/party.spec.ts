import { RulesTable } from '@ledger/testing';

const slots = { current: 1, max: 3, refills: 'long-rest' };
const resources = { gp: 15, 'Level 1 slots': slots, 'Hit dice': { current: 0, max: 2, refills: null } };

function importOne(character: object) {
  const table = new RulesTable([]);
  const events = table.send('gm', 'party.import', {
    characters: [{ name: 'Mira', kind: 'pc', ...character }],
  });
  return { table, types: events.map(({ type }) => type) };
}

it('gives a resource its amount, maximum and refill, beside coins', () => {
  const { table } = importOne({ resources });
  expect(table.item('gm', 'characters', 'mira').resources).toEqual({
    gp: { name: 'gp', current: 15, max: null, refills: null },
    'level-1-slots': { name: 'Level 1 slots', ...slots },
    'hit-dice': { name: 'Hit dice', current: 0, max: 2, refills: null },
  });
  table.send('gm', 'character.rest', { character: 'mira', kind: 'long' });
  expect(table.item('gm', 'characters', 'mira').resources['level-1-slots'].current).toBe(3);
});

it('gives an NPC as many events whatever it has', () => {
  const many = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`Slots ${at}`, slots]));
  const counts = [
    {},
    { resources },
    { resources: { ...many, ...resources }, hitPoints: 9, currentHitPoints: 2 },
  ].map((sheet) => importOne({ kind: 'npc', ...sheet }).types.length);
  expect(counts).toEqual([11, 11, 11]);
});

it.each([
  [{ Slots: { ...slots, current: 4 } }, 'with current from 0 to max'],
  [{ Slots: { current: 1, max: 3 } }, 'must give current, max and refills'],
  [{ a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1 }, 'at most 6 plain numbers'],
])('refuses the resources %j', (given, cause) => {
  expect(() => importOne({ resources: given })).toThrow(cause);
});

import { RulesTable } from '@ledger/testing';

function newTable() {
  const table = new RulesTable([]);
  for (const [name, player] of Object.entries({ Corwin: 'ana', Eric: 'ben', Fiona: 'cy' }))
    table.send('gm', 'character.create', { name, player });
  table.send('gm', 'character.create', { name: 'Dara', kind: 'npc' });
  return table;
}

const goldOf = (table: RulesTable, id: string) =>
  (id === 'party' ? table.view('eye', 'stash') : table.item('gm', 'characters', id)).resources.gold?.current;

it('holds gold that any player can put in, take, spend and split, and is no character', () => {
  const table = newTable();
  table.send('gm', 'character.gain', { character: 'party', resource: 'Gold', amount: 100 });
  table.send('ana', 'character.give', { character: 'party', to: 'corwin', resource: 'gold', amount: 30 });
  table.send('ana', 'character.give', { character: 'corwin', to: 'party', resource: 'GOLD', amount: 10 });
  table.send('ben', 'character.spend', { character: 'party', resource: 'gold', amount: 3 });
  table.send('cy', 'stash.split', { resource: 'gold', characters: ['corwin', 'eric', 'fiona'] });
  // 100 - 30 + 10 - 3 is 77, which makes 25 each and leaves 2.
  expect(['party', 'corwin', 'eric', 'fiona'].map((id) => goldOf(table, id))).toEqual([2, 45, 25, 25]);
  expect(table.view('eye', 'characters').map(({ id }) => id)).toEqual(['corwin', 'eric', 'fiona', 'dara']);
});

it.each([
  ['character.give', { character: 'party', to: 'corwin', amount: 6 }, 'not-enough'],
  ['character.give', { character: 'party', to: 'dara', amount: 1 }, 'not-your-character'],
  ['character.give', { character: 'party', to: 'party', amount: 1 }, 'same-character'],
  ['character.give', { character: 'eric', to: 'party', amount: 1 }, 'not-your-character'],
  ['character.spend', { character: 'party', resource: 'silver', amount: 1 }, 'unknown-resource'],
  ['stash.split', { characters: ['corwin', 'eric'], amount: 1 }, 'nothing-to-split'],
])('refuses a %s of %j', (command, input, code) => {
  const table = newTable();
  table.send('gm', 'character.gain', { character: 'party', resource: 'Gold', amount: 5 });
  expect(table.refusal('ana', command, { resource: 'gold', ...input }).code).toBe(code);
});

it('leaves its id to a character that poses as the stash, unless the stash holds something', () => {
  const posing = newTable();
  posing.send('gm', 'character.create', { name: 'Party' });
  posing.send('gm', 'character.gain', { character: 'party', resource: 'Gold', amount: 5 });
  expect(posing.item('gm', 'characters', 'party').resources.gold.current).toBe(5);
  posing.send('gm', 'character.retire', { character: 'party' });
  posing.send('gm', 'character.gain', { character: 'party', resource: 'Gold', amount: 7 });
  expect(goldOf(posing, 'party')).toBe(7);

  const table = newTable();
  table.send('gm', 'character.gain', { character: 'party', resource: 'Gold', amount: 5 });
  table.send('gm', 'character.create', { name: 'Party' });
  table.send('ana', 'character.create', { name: 'Party' });
  table.send('gm', 'character.gain', { character: 'party', resource: 'Gold', amount: 5 });
  expect(goldOf(table, 'party')).toBe(10);
});

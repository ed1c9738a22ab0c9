import { EthnisTable } from '@test/ethnis-table';

const awaitedOf = (table) =>
  ['ana', 'ben', 'gm'].map((by) => table.awaited(by).map(({ command }) => command.replace('ethnis.', '')));

it('lists a hand in order of rank to its player, and to no other player', async () => {
  const table = new EthnisTable().begin({ mara: 'KS 9H 2C' });
  const choices = (by, field) => table.choices(by, 'ethnis.check', field, { character: 'mara' });
  expect(await choices('ana', 'card')).toEqual(['2 of Clubs', '9 of Hearts', 'King of Spades']);
  expect(await choices('ben', 'card')).toEqual([]);
  expect(await choices('ana', 'skill')).toEqual(['Athletics']);
});

it('awaits the Antes, each turn, a Save and the Upkeep, each of whoever is to make it', () => {
  const table = new EthnisTable().begin({ mara: '9H 2C', joss: null });
  expect(awaitedOf(table)).toEqual([[], ['ante'], []]);
  table.ante('joss', '3D 4D');
  expect(awaitedOf(table)).toEqual([['end-turn'], [], []]);
  table.gm('target', { character: 'joss', source: 'falling rocks', target: 5 });
  expect(awaitedOf(table)).toEqual([['end-turn'], ['save'], []]);
  table.as('joss', 'save', { skill: 'Firearms', card: '4D' });
  table.as('mara', 'end-turn');
  table.as('joss', 'end-turn');
  expect(awaitedOf(table)).toEqual([[], [], ['upkeep']]);
});

import { defend, GodsTable, haque } from '@test/donnerjack-table';

const awaitedOf = (table, by) => table.awaited(by).map(({ command, input }) => [command, input]);

it('lists a player’s own actors, every target, and the acting god’s Personae', async () => {
  const table = new GodsTable().storm();
  const choices = (field, input = {}) => table.choices('ben', 'donnerjack.declare', field, input);
  expect(await choices('actor')).toEqual(['Skyga', 'Storm']);
  expect(await choices('target')).toEqual(['Seaga', 'Skyga', 'Storm', 'Earthma']);
  expect(await choices('steps.target')).toEqual(['Seaga', 'Skyga', 'Storm', 'Earthma']);
  expect(await choices('persona', { actor: 'storm' })).toEqual(['Stars', 'Weather']);
});

it('awaits declarations of players in a conflict, and rulings of the GM', () => {
  const table = new GodsTable().storm();
  expect(table.awaited('ana')).toEqual([]);
  table.tick({ skyga: defend('will') });
  table.play('ben', 'declare', { actor: 'skyga', action: 'pass' });
  table.play('ben', 'declare', { actor: 'storm', ...haque('will', { persona: 'weather' }) });
  expect(['ana', 'ben', 'gm'].map((by) => awaitedOf(table, by))).toEqual([
    [['donnerjack.declare', { actor: 'seaga' }]],
    [],
    [['donnerjack.rule-on-core', { actor: 'storm' }]],
  ]);
});

it('awaits a bid of each bidder until it is in', () => {
  const table = new GodsTable();
  table.gm('place-persona', { persona: 'weather', status: 'lost' });
  table.gm('open-auction', { id: 'lot', persona: 'weather', bidders: ['seaga', 'skyga', 'earthma'] });
  table.play('ana', 'bid', { auction: 'lot', character: 'seaga', amount: 3 });
  expect(['ana', 'ben', 'gm'].map((by) => awaitedOf(table, by))).toEqual([
    [],
    [['donnerjack.bid', { auction: 'lot', character: 'skyga' }]],
    [['donnerjack.bid', { auction: 'lot', character: 'earthma' }]],
  ]);
});

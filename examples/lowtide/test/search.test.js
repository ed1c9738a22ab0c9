import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkGame, RulesTable } from 'campaign-ledger/testing';
import lowtide from 'lowtide';

const NAN = { character: 'nan', wreck: 'gull' };

function onTheSands(houseRules = {}) {
  const table = new RulesTable([lowtide], { settings: { tableDice: 'all', lowtide: houseRules } });
  table.send('gm', 'character.create', { name: 'Nan', player: 'ana' });
  table.send('gm', 'lowtide.beach', { id: 'gull', name: 'Gull', haul: 3, tide: 4 });
  return table;
}

test('two 5s haul 2, and a 1 hurries the tide', () => {
  const table = onTheSands();
  table.send('ana', 'lowtide.search', { ...NAN, breath: 1, rolled: { search: [5, 5, 1] } });
  assert.equal(table.sentences('ben').at(-1), 'Nan hauls 2, and the tide rises 2');
  assert.deepEqual(table.item('ben', 'lowtide/wrecks', 'gull').haul, { current: 2, max: 3 });
});

test('a full tide takes the wreck, and nothing more is awaited', () => {
  const table = onTheSands();
  table.send('ana', 'lowtide.search', { ...NAN, rolled: { search: [1, 1] } });
  assert.deepEqual(table.awaited('ana'), [{ command: 'lowtide.search', input: NAN, ruleset: 'lowtide' }]);
  table.send('ana', 'lowtide.search', { ...NAN, rolled: { search: [2, 3] } });
  assert.equal(table.item('ana', 'lowtide/wrecks', 'gull').status, 'lost');
  assert.deepEqual(table.awaited('ana'), []);
});

test('Breath runs out, and a rest brings it back', () => {
  const table = onTheSands({ breath: 2 });
  table.send('ana', 'lowtide.search', { ...NAN, breath: 2, rolled: { search: [2, 2, 3, 3] } });
  const { detail } = table.refusal('ana', 'lowtide.search', { ...NAN, breath: 1 });
  assert.equal(detail, 'Nan has 0 Breath, and needs 1.');
  table.send('ana', 'character.rest', { character: 'nan', kind: 'short' });
  assert.deepEqual(table.item('ana', 'characters', 'nan').lowtide, { breath: 2 });
});

test('the game is pure, refuses before it draws, and can be undone', async () => {
  const table = onTheSands();
  table.send('ana', 'lowtide.search', { ...NAN, breath: 1, rolled: { search: [5, 2, 2] } });
  table.send('ana', 'character.rest', { character: 'nan', kind: 'short' });
  table.send('gm', 'lowtide.stow', { wreck: 'gull', cargo: 'brandy' });
  table.send('ana', 'lowtide.peek', NAN);
  table.send('ana', 'lowtide.search', { ...NAN, rolled: { search: [5, 6] } });
  await checkGame(table);
});

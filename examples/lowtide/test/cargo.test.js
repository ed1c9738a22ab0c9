import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkSecret, RulesTable } from 'campaign-ledger/testing';
import lowtide from 'lowtide';

const NAN = { character: 'nan', wreck: 'gull' };

function peekedAt(cargo, faces) {
  const table = new RulesTable([lowtide]);
  table.send('gm', 'character.create', { name: 'Nan', player: 'ana' });
  table.send('gm', 'lowtide.beach', { id: 'gull', name: 'Gull', haul: 2, tide: 2 });
  table.send('gm', 'lowtide.stow', { wreck: 'gull', cargo });
  table.send('ana', 'lowtide.peek', NAN);
  if (faces) table.send('gm', 'lowtide.search', { ...NAN, rolled: { search: faces } });
  return table;
}

test('whoever peeks knows the cargo', () => {
  assert.equal(peekedAt('brandy').item('ana', 'lowtide/holds', 'gull').cargo, 'brandy');
});

test('nobody else ever learns what a lost wreck carried', () =>
  checkSecret(peekedAt('brandy', [1, 2]), peekedAt('wet sand', [1, 2]), { from: ['ben', 'eye'] }));

test('everyone learns what a salvaged one did', () => {
  assert.equal(peekedAt('brandy', [5, 5]).sentences('ben').at(-1), 'Out of Gull comes brandy');
});

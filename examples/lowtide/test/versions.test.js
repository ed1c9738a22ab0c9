import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkUndo, RulesTable } from 'campaign-ledger/testing';
import lowtide from 'lowtide';

test('a 6 hauls 1 in the first version, and 2 from then on', async () => {
  const table = new RulesTable([lowtide], { versions: { lowtide: 1 } });
  const sixAndTwo = { character: 'nan', wreck: 'gull', rolled: { search: [6, 2] } };
  table.send('gm', 'character.create', { name: 'Nan' });
  table.send('gm', 'lowtide.beach', { id: 'gull', name: 'Gull' });
  table.send('gm', 'lowtide.search', sixAndTwo);
  table.upgrade();
  table.send('gm', 'lowtide.search', sixAndTwo);
  assert.deepEqual(table.view('gm', 'lowtide/hauls'), [{ character: 'nan', searches: 2, haul: 3 }]);
  await checkUndo(table);
});

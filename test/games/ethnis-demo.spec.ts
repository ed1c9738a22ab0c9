import { ethnis } from '@ledger/ethnis';
import { playDemo } from '@test/demo';
import { RulesTable } from '@ledger/testing';
import { ethnisDemo } from '../../apps/api/src/demo/ethnis.js';

it('plays the Ethnis demo into the third Round of an ambush', async () => {
  const table = new RulesTable([ethnis], { settings: ethnisDemo.settings });
  await playDemo(ethnisDemo, table);

  expect(table.view('eye', 'ethnis/trials')).toMatchObject([
    { id: 'ambush', round: 3, phase: 'actions', order: ['mara', 'warden', 'joss', 'ilka'], turn: 'mara' },
    { id: 'the-hold-door', round: 1, phase: 'ended' },
  ]);
  const results = table.feed('eye').filter(({ type }) => type === 'ethnis.check-resolved');
  expect(results.map(({ data }) => [data.character, data.value, data.target])).toEqual([
    ['mara', 9, 7],
    ['joss', 6, 5],
    ['mara', 5, 5],
    ['mara', 10, 7],
    ['mara', 3, 6],
    ['joss', 10, 9],
  ]);
});

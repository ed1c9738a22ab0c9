import { ADMIN } from '@ledger/rulebook';
import { RulesTable } from '@ledger/testing';
import { countNamed } from '../imports/party.js';
import { aliasesFor } from './aliases.js';

it('does not take one name for another that has the same slug and other letters', () => {
  const table = new RulesTable([]);
  table.send('gm', 'character.create', { name: 'カラス 2', kind: 'npc', hidden: true });
  const resolve = (typed: string) => aliasesFor(table.state, ADMIN)(typed, true);
  expect(resolve('カラス 2')).toMatch(/^npc-/);
  expect(resolve('ガラス 2')).toBe('ガラス 2');
  expect(['カラス 2', 'ガラス 2', 'Кит 2'].map((name) => countNamed(table.state, name))).toEqual([1, 0, 0]);
});

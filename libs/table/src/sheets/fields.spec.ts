import { RulesTable } from '@ledger/testing';

it('keeps text by its name in any letter case, as secret as the sheet, and gives it to a copy', () => {
  const table = new RulesTable([]);
  const fieldsOf = (by: string, id = 'dara') => table.item(by, 'characters', id).fields;
  table.send('gm', 'character.create', { name: 'Dara', kind: 'npc' });
  table.send('gm', 'character.describe', {
    character: 'dara',
    fields: { Class: 'Duellist', looks: 'Tall\r\nPale' },
  });
  table.send('gm', 'character.describe', { character: 'dara', fields: { ' CLASS ': null, home: 'Chaos' } });
  expect([fieldsOf('gm'), fieldsOf('ana')]).toEqual([{ home: 'Chaos', looks: 'Tall\nPale' }, undefined]);
  table.send('gm', 'character.create', { name: 'Twin', copyOf: 'dara' });
  expect(fieldsOf('gm', 'twin')).toEqual(fieldsOf('gm'));
  table.send('gm', 'character.open-sheet', { character: 'dara' });
  expect(fieldsOf('ana')).toEqual(fieldsOf('gm'));
});

it.each([
  [{}, 'must name at least one field'],
  [{ class: 'Bard', Class: 'Monk' }, 'names "class" twice'],
  [{ looks: 'x'.repeat(2001) }, 'at most 2000 characters'],
  [{ __PROTO__: 'x' }, 'must not be "__proto__"'],
])('refuses the fields %#', (fields, cause) => {
  const table = new RulesTable([]);
  table.send('gm', 'character.create', { name: 'Dara' });
  expect(table.refusal('gm', 'character.describe', { character: 'dara', fields }).detail).toContain(cause);
});

import { addPlainNames } from '@ledger/table';
import { RulesTable } from '@ledger/testing';

function tableWith(...npcs: object[]) {
  const table = new RulesTable([]);
  table.send('gm', 'character.create', { name: 'Mira', player: 'ana', hitPoints: 30 });
  table.send('gm', 'character.gain', { character: 'mira', resource: 'Gold', amount: 9 });
  for (const npc of npcs) table.send('gm', 'character.create', { hidden: true, hitPoints: 10, ...npc });
  return table;
}

const listed = (table, by, field = 'label') => table.view(by, 'characters').map((one) => one[field]);

describe('the id of a hidden NPC', () => {
  it('holds no name, through a renaming, a reveal and an opened sheet', () => {
    const table = tableWith({ name: 'Lichlord', count: 1, hitPoints: undefined, hitPointsFormula: '9d8' });
    const character = 'lichlord-1';
    table.send('gm', 'dice.roll', { character, formula: '1d20' });
    table.send('gm', 'character.amend', { character, name: 'Old man' });
    table.send('gm', 'character.reveal', { character });
    table.send('gm', 'character.open-sheet', { character });
    expect(table.feed('ana').filter(({ text }) => text?.startsWith('Old man rolls'))).toHaveLength(2);
    expect(JSON.stringify(table.everything('ana'))).not.toMatch(/lich/i);
  });

  it('keeps its alias when others of its name are made in the open', () => {
    const table = tableWith({ name: 'Goblin', count: 2 }, { name: 'Lich' });
    table.send('gm', 'character.amend', { character: 'lich', name: 'Old man' });
    table.send('gm', 'character.reveal', { characters: ['goblin-1', 'goblin-2', 'lich'] });
    const [{ data }] = table.send('gm', 'character.create', { name: 'Goblin', kind: 'npc', count: 1 });
    expect(data.character).toBe('goblin-3');
    expect(table.refusal('gm', 'character.create', { name: 'Lich', kind: 'npc' }).code).toBe('id-taken');
  });

  it('is revealed from an import without its number only if that counts a batch', () => {
    const table = tableWith();
    const names = ['Goblin 3', 'Goblin 4', 'Agent 47', 'Agent 86'];
    table.send('gm', 'party.import', {
      characters: addPlainNames(names.map((name) => ({ name, kind: 'npc', hidden: true }))),
    });
    table.send('gm', 'character.reveal', { characters: ['goblin-4', 'agent-47'] });
    expect(listed(table, 'ana')).toEqual(['Mira', 'Goblin', 'Agent 47']);
  });

  it('is "Someone" in a sentence for a player', () => {
    const table = tableWith({ name: 'Lichlord' });
    const [{ data }] = table.send('gm', 'dice.roll', {
      character: 'lichlord',
      formula: '1d20',
      rolled: { roll: [4] },
    });
    expect(table.rulebook.events.get('dice.rolled').text(data, table.rulebook.namesIn(table.state))).toBe(
      'Someone rolls 1d20 with real dice: 4',
    );
  });

  it('came from its name under rules version 2', () => {
    const table = new RulesTable([], { rules: 2 });
    table.send('gm', 'character.create', { name: 'Goblin', count: 2, hidden: true });
    table.send('gm', 'character.create', { name: 'Chief', copyOf: 'goblin-1' });
    table.upgrade();
    table.send('gm', 'character.reveal', { character: 'goblin-2' });
    expect(listed(table, 'ana', 'id')).toEqual(['chief', 'goblin-2']);
  });
});

describe('an alias', () => {
  it('stays with its NPC for the GM, in a list, a key and a purpose', () => {
    const table = tableWith({ name: 'Goblin', count: 4 });
    const [second, fourth] = [table.idOf('goblin-2'), table.idOf('goblin-4')];
    table.send('gm', 'character.reveal', { characters: ['goblin-4', 'goblin-2'] });
    table.send('gm', 'encounter.start', {
      characters: ['goblin-2', 'GOBLIN-4'],
      initiative: { 'goblin-2': 3 },
      rolled: { 'initiative-goblin-4': [15] },
    });
    expect(table.view('gm', 'encounter').order).toEqual([
      { character: fourth, initiative: 15 },
      { character: second, initiative: 3 },
    ]);
    expect(listed(table, 'gm')).toEqual(['Mira', 'Goblin', 'Goblin (2)', 'Goblin 1', 'Goblin 3']);
  });

  it('is only the name that they know for a player, if no other has it', () => {
    const table = tableWith({ name: 'Lich' }, { name: 'Rat', count: 2 });
    table.send('gm', 'character.amend', { character: 'lich', name: 'Old man' });
    const gift = (to) => ({ character: 'mira', to, resource: 'gold', amount: 1 });
    const codeFor = (to) => table.refusal('ana', 'character.give', gift(to)).code;
    expect(codeFor('old-man')).toBe('unknown-character');
    table.send('gm', 'character.reveal', { characters: ['old-man', 'rat-1', 'rat-2'] });
    expect(['lich', 'rat', 'rat-1'].map(codeFor)).toEqual(Array(3).fill('unknown-character'));
    expect(table.send('ana', 'character.give', gift('old-man'))[0].data.to).toBe(table.idOf('lich'));
  });

  it('cannot name a character a second time', () => {
    const table = tableWith({ name: 'Lich' });
    const id = table.idOf('lich');
    expect(table.refusal('gm', 'character.damage', { characters: ['lich', id], amount: 1 }).detail).toBe(
      `characters lists "${id}" twice.`,
    );
    expect(
      table.refusal('gm', 'encounter.start', { characters: [id], initiative: { lich: 1, [id]: 2 } }).detail,
    ).toBe('initiative names one character twice.');
  });

  it('is not taken over by a namesake who comes later', () => {
    const table = tableWith({ name: 'Lich' });
    const id = table.idOf('lich');
    table.send('gm', 'character.reveal', { character: 'lich' });
    table.send('gm', 'character.create', { name: 'Lich', kind: 'npc' });
    table.send('gm', 'character.create', { name: 'Lich', hidden: true });
    expect(table.idOf('lich')).toBe(id);
  });
});

it('shows the last of four Goblins as it would a lone one', () => {
  const [lone, last, named] = [{}, { count: 4 }, { count: 4, id: 'g' }].map((batch, index) => {
    const table = tableWith({ name: 'Goblin', ...batch });
    table.send('gm', 'character.reveal', { character: ['goblin', 'goblin-4', 'g-4'][index] });
    const { id, ...shown } = table.view('ana', 'characters')[1];
    expect(id).toMatch(/^npc-[0-9a-f]{8}$/);
    return [shown, table.feed('ana').at(-1).text];
  });
  expect([last, named]).toEqual([lone, lone]);
  expect(last[1]).toBe('Goblin enters the story');
});

it('hides the copy of a hidden NPC, unless the GM says not to', () => {
  const table = tableWith({ name: 'Lich' });
  table.send('gm', 'character.create', { name: 'Simulacrum', copyOf: 'lich', count: 2 });
  expect(listed(table, 'ana')).toEqual(['Mira']);
  for (const shown of [{ kind: 'pc' }, { player: 'ben' }])
    expect(table.refusal('gm', 'character.create', { name: 'Twin', copyOf: 'lich', ...shown }).detail).toBe(
      'hidden must be false to give the players a copy of Lich, who is still hidden.',
    );
  table.send('gm', 'character.create', { name: 'Twin', copyOf: 'lich', hidden: false });
  expect(listed(table, 'ana')).toEqual(['Mira', 'Twin']);
});

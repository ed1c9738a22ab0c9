import { RulesTable } from '@ledger/testing';

function tableWith(...npcs: object[]) {
  const table = new RulesTable([]);
  table.send('gm', 'character.create', { name: 'Mira', player: 'ana', hitPoints: 30 });
  for (const npc of npcs) table.send('gm', 'character.create', { kind: 'npc', ...npc });
  return table;
}

const column = (table, by, field) =>
  table
    .view(by, 'characters')
    .slice(1)
    .map((one) => one[field]);

describe('several characters from one command', () => {
  it('are numbered on from those there are, and each rolls its own hit points', () => {
    const rolled = { 'hit-points-goblin-1': [1, 1], 'hit-points-goblin-2': [6, 5] };
    const table = tableWith(
      { name: 'Goblin', count: 2, stats: { con: -2 }, hitPointsFormula: '2d6+@con', rolled },
      { name: 'Goblin', count: 1, hitPoints: 7 },
    );
    expect(column(table, 'gm', 'id')).toEqual(['goblin-1', 'goblin-2', 'goblin-3']);
    expect(column(table, 'ana', 'name')).toEqual(['Goblin 1', 'Goblin 2', 'Goblin 3']);
    expect(column(table, 'gm', 'hitPoints').map(({ max }) => max)).toEqual([1, 9, 7]);
  });

  it('are numbered on in any script', () => {
    const table = tableWith(
      { name: 'Гоблин', count: 2 },
      { name: 'Гоблин', count: 1, hidden: true },
      { name: 'Гоблин', count: 1, hidden: true },
    );
    expect(column(table, 'gm', 'label')).toEqual(['Гоблин 1', 'Гоблин 2', 'Гоблин 3', 'Гоблин 4']);
  });

  it('can copy a sheet, unhurt, with changes', () => {
    const table = tableWith({ name: 'Orc', hitPoints: 15, level: 2, stats: { str: 3, dex: 1 } });
    const orc = { character: 'orc' };
    table.send('gm', 'character.save-roll', { ...orc, name: 'Axe', formula: '1d12+@str' });
    table.send('gm', 'character.gain', { ...orc, resource: 'Gold', amount: 4 });
    table.send('gm', 'character.damage', { ...orc, amount: 5 });
    table.send('gm', 'character.create', { name: 'Chief', copyOf: 'orc', stats: { str: 5 } });
    expect(table.item('gm', 'characters', 'chief')).toMatchObject({
      kind: 'npc',
      level: 2,
      hitPoints: { current: 15, max: 15 },
      stats: { str: 5, dex: 1 },
      resources: { gold: { current: 4 } },
      rolls: { axe: { formula: '1d12+@str' } },
    });
  });
});

describe('namesakes', () => {
  it('never look alike, in a list or in a sentence', () => {
    const names = ['Guard', 'guard', 'Guard (2)', 'Gu\u200bard', 'Captain'];
    const table = tableWith(...names.map((name, index) => ({ id: `n${index}`, name })));
    table.send('gm', 'character.amend', { character: 'n4', name: 'Guard' });
    expect(column(table, 'ana', 'label')).toEqual([
      'Guard',
      'guard (2)',
      'Guard (2) (2)',
      'Gu\u200bard (3)',
      'Guard (4)',
    ]);
    table.send('gm', 'character.add-condition', { character: 'n4', condition: 'prone' });
    expect(table.feed('ana').at(-1).text).toBe('Guard (4) is prone');
  });

  it('are told apart as they enter or are renamed, and in a refusal', () => {
    const table = tableWith(
      { name: 'Guard' },
      { id: 'b', name: 'Guard' },
      { id: 'c', name: 'Guard', hidden: true },
      { name: 'Cook' },
    );
    table.send('gm', 'character.reveal', { character: 'c' });
    table.send('gm', 'character.amend', { character: 'cook', name: 'Mira' });
    expect(
      table
        .feed('ana')
        .map(({ text }) => text)
        .filter((text) => /Guard|Cook/.test(text)),
    ).toEqual([
      'Guard enters the story',
      'Guard (2) enters the story',
      'Cook enters the story',
      'Guard (3) enters the story',
      'Cook is now called Mira (2)',
    ]);
    const blow = { characters: ['mira', 'cook'], amount: 1 };
    expect(table.refusal('gm', 'character.damage', blow).detail).toMatch(/^Mira \(2\) has no hit points/);
    expect(table.refusal('ana', 'character.damage', blow).detail).toMatch(/^Mira \(2\) is not yours/);
  });

  it('are not numbered around a hidden one', () => {
    const table = tableWith({ id: 'spy', name: 'Guard', hidden: true }, { name: 'Guard' });
    expect(column(table, 'ana', 'label')).toEqual(['Guard']);
    expect(column(table, 'gm', 'label')).toEqual(['Guard', 'Guard (hidden)']);
    table.send('gm', 'character.reveal', { character: 'spy' });
    expect(column(table, 'ana', 'label')).toEqual(['Guard', 'Guard (2)']);
  });
});

describe('a hidden NPC', () => {
  const lich = { character: 'lich' };
  const prepared = () => tableWith({ name: 'Lich', hidden: true, hitPoints: 90 });

  it('can be prepared in every way, with nothing but stubs for the players', () => {
    const table = prepared();
    for (const [command, input] of Object.entries({
      'character.amend': { name: 'Vecna', level: 20, corrects: 3 },
      'character.set-stats': { stats: { int: 5 } },
      'character.save-roll': { name: 'Ray', formula: '1d20+@int' },
      'dice.roll': { saved: 'ray' },
      'character.gain': { resource: 'Souls', amount: 3 },
      'character.add-condition': { condition: 'invisible' },
      'character.damage': { formula: '1d6' },
      'character.rest': { kind: 'long' },
      'character.retire': {},
    }))
      table.send('gm', command, { ...lich, ...input });
    expect(JSON.stringify(table.everything('ana'))).not.toMatch(/lich|vecna|invisible|souls/i);
    expect(table.feed('gm').at(-1).text).toBe('Vecna leaves the story');
  });

  it('is refused to a player just as nobody is, and to the GM with the reason', () => {
    const [table, empty] = [prepared(), tableWith()];
    for (const [command, input] of [
      ['character.damage', { ...lich, amount: 1 }],
      ['character.give', { character: 'mira', to: 'lich', resource: 'gold', amount: 1 }],
    ] as const)
      expect(table.refusal('ana', command, input)).toEqual(empty.refusal('ana', command, input));
    for (const [command, input] of [
      ['encounter.start', { characters: ['lich'] }],
      ['dice.roll', { ...lich, formula: '1d20', visibility: 'public' }],
      ['character.open-sheet', lich],
      ['character.assign', { ...lich, player: 'ana' }],
      ['character.amend', { ...lich, kind: 'pc' }],
    ] as const)
      expect(table.refusal('gm', command, input).detail).toBe(
        'Lich is still hidden. Use character.reveal first.',
      );
  });

  it('is not given away by the id that a later character gets', () => {
    expect(prepared().refusal('gm', 'character.create', { name: 'Lich' }).code).toBe('id-taken');
    const characters = [{ name: 'Lich', kind: 'npc' }];
    expect(prepared().refusal('gm', 'party.import', { characters }).code).toBe('id-taken');
  });

  it('is revealed with a warning if the id that the GM chose tells more than its name', async () => {
    const table = tableWith({ id: 'lich', name: 'Lich', hidden: true });
    const quotes = async () => (await table.offer('gm', 'character.reveal', lich)).quotes;
    expect(await quotes()).toEqual([]);
    table.send('gm', 'character.amend', { ...lich, name: 'Old man' });
    expect(await quotes()).toEqual([
      { kind: 'warning', text: 'Players can read the id of Old man, which is "lich"' },
    ]);
  });

  it('does not enter the story once it has retired', () => {
    const table = prepared();
    table.send('gm', 'character.retire', lich);
    expect(table.refusal('gm', 'character.reveal', lich).code).toBe('character-retired');
  });

  it('shows its name once revealed, and still no number', () => {
    const table = prepared();
    table.send('gm', 'character.reveal', lich);
    expect(table.item('ana', 'characters', 'lich')).toEqual({
      id: expect.stringMatching(/^npc-[0-9a-f]{8}$/),
      name: 'Lich',
      label: 'Lich',
      kind: 'npc',
      player: null,
      conditions: [],
      open: false,
      retired: false,
    });
    expect(table.refusal('gm', 'character.reveal', lich).code).toBe('not-hidden');
  });
});

import { RulesTable } from '@ledger/testing';

describe('a formula with no dice', () => {
  function seatMira(options = {}) {
    const table = new RulesTable([], options);
    table.send('gm', 'character.create', { name: 'Mira', player: 'ana', hitPoints: 40 });
    table.send('gm', 'character.damage', { character: 'mira', amount: 20 });
    return table;
  }

  it.each([
    ['character.damage', { formula: '5 fire' }, { amount: 5, reason: 'fire' }],
    ['character.damage', { formula: '8+3' }, { amount: 11, reason: null }],
    ['character.heal', { formula: '4 # potion' }, { amount: 4, reason: 'potion' }],
    ['character.gain', { resource: 'Gold', formula: '12*10' }, { amount: 120, reason: null }],
  ])('is an amount and no roll in %s with %j', (command, input, data) => {
    const events = seatMira().send('ana', command, { character: 'mira', ...input });
    expect(events).toMatchObject([{ data }]);
  });

  it.each(['10 half', '/gmroll 5'])('is refused as %j, as it is with dice', (formula) => {
    expect(seatMira().refusal('ana', 'character.damage', { character: 'mira', formula }).code).toBe(
      'invalid-input',
    );
  });

  it('is a roll under rules version 2', () => {
    const events = seatMira({ rules: 2 }).send('ana', 'character.damage', {
      character: 'mira',
      formula: '5 fire',
    });
    expect(events).toMatchObject([{ type: 'dice.rolled' }, { data: { amount: 5, reason: 'fire' } }]);
  });
});

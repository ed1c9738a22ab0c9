import { RulesTable } from '@ledger/testing';

function tableWithCorwin() {
  const table = new RulesTable([]);
  table.send('gm', 'character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 });
  const send = (command, input) =>
    table.send('gm', `character.${command}`, { character: 'corwin', ...input });
  return { table, send, hitPoints: () => table.item('eye', 'characters', 'corwin').hitPoints };
}

describe('hit points', () => {
  it('takes damage from temporary points first', () => {
    const { send, hitPoints } = tableWithCorwin();
    send('grant-temporary-hit-points', { amount: 5 });
    const [lost] = send('damage', { amount: 8, reason: 'a fall' });
    expect(lost.data).toEqual({ character: 'corwin', amount: 8, fromTemporary: 5, reason: 'a fall' });
    expect(hitPoints()).toEqual({ current: 37, max: 40, temporary: 0 });
  });

  it('keeps the higher of two grants of temporary points', () => {
    const { send, hitPoints } = tableWithCorwin();
    const gained = [5, 3, 7].map((amount) => send('grant-temporary-hit-points', { amount })[0].data.amount);
    expect(gained).toEqual([5, 0, 2]);
    expect(hitPoints().temporary).toBe(7);
  });

  it('records only what was really healed', () => {
    const { send, hitPoints } = tableWithCorwin();
    send('spend-hit-points', { amount: 10 });
    expect(send('heal', { amount: 50 })[0].data.amount).toBe(10);
    expect(hitPoints().current).toBe(40);
  });

  it('lets hit points fall below 0', () => {
    const { send, hitPoints } = tableWithCorwin();
    send('damage', { amount: 47 });
    expect(hitPoints().current).toBe(-7);
  });

  it('rolls a formula, and takes its comment as the reason', () => {
    const { send, table } = tableWithCorwin();
    send('damage', { formula: '2d6+1 # a crossbow', rolled: { roll: [3, 4] } });
    expect(
      table
        .feed('eye')
        .slice(-2)
        .map(({ text }) => text),
    ).toEqual(['Corwin rolls 2d6+1 for damage with real dice: 8', 'Corwin loses 8 hit points (a crossbow)']);
  });

  it('never heals by a negative roll of damage', () => {
    const { send, hitPoints } = tableWithCorwin();
    send('damage', { formula: '1d4-5', rolled: { roll: [1] } });
    expect(hitPoints().current).toBe(40);
  });

  it.each([
    [{}, 'amount or formula is required.'],
    [{ amount: 1, formula: '1d4' }, 'amount and formula cannot both be given.'],
    [{ amount: 1.5 }, 'amount must be a whole number from 1 to 1000000.'],
    [{ amount: -3 }, 'amount must be a whole number from 1 to 1000000.'],
    [{ amount: 1e21 }, 'amount must be a whole number from 1 to 1000000.'],
    [
      { formula: '/gmroll 1d4' },
      'formula cannot be rolled in secret, as the sheet shows the change; drop the prefix.',
    ],
    [
      { amount: 1, rolled: { roll: [1] } },
      'rolled.roll is not a roll that this command takes from you; it takes none.',
    ],
  ])('refuses %j', (input, detail) => {
    const { table } = tableWithCorwin();
    expect(table.refusal('gm', 'character.damage', { character: 'corwin', ...input }).detail).toBe(detail);
  });

  it("refuses another player's character, and one without hit points", () => {
    const { table } = tableWithCorwin();
    table.send('gm', 'character.create', { name: 'Seaga' });
    expect(table.refusal('ben', 'character.heal', { character: 'corwin', amount: 1 }).code).toBe(
      'not-your-character',
    );
    expect(table.refusal('gm', 'character.heal', { character: 'seaga', amount: 1 }).code).toBe(
      'no-hit-points',
    );
  });
});

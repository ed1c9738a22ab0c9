import { RulesTable } from '@ledger/testing';

function rolled(table: RulesTable, formula: string, faces: number[]) {
  return table.send('gm', 'dice.roll', { formula, rolled: { roll: faces } })[0].data;
}

it('reads a formula in the dialect of the moment, and stores what it meant', () => {
  const table = new RulesTable([]);
  expect(table.rulebook.settingsOf(table.state).diceDialect).toBe('auto');
  expect(table.refusal('gm', 'dice.roll', { formula: '1d6r1' }).detail).toContain('Dice dialect');
  table.send('gm', 'campaign.configure', { settings: { diceDialect: 'Roll20' } });
  expect(rolled(table, '1d6r1', [1, 1, 4])).toMatchObject({ formula: '1d6rr1', total: 4 });
  table.send('gm', 'campaign.configure', { settings: { diceDialect: 'foundry' } });
  expect(rolled(table, '1d6r1', [1, 1])).toMatchObject({ formula: '1d6ro1', total: 1 });
});

it('reads formulas as the first release did under its rules, and no longer', () => {
  const table = new RulesTable([], { rules: 1 });
  expect(rolled(table, '1d20cs19+7', [15]).total).toBe(7);
  expect(rolled(table, '/roll -d20+4', [15]).total).toBe(-11);
  expect(rolled(table, '1d6 ! for luck', [6, 2]).total).toBe(8);
  table.upgrade();
  expect(rolled(table, '1d20cs19+7', [15]).total).toBe(22);
  expect(table.refusal('gm', 'dice.roll', { formula: '/roll -d20+4' }).detail).toContain('disadvantage');
  expect(rolled(table, '1d6 ! for luck', [6]).total).toBe(6);
});

it('rolls what was saved under rules version 2 as it was meant, or refuses it', () => {
  const table = new RulesTable([], { rules: 2 });
  table.send('gm', 'character.create', { name: 'Mara' });
  const formulas = { axe: '1d20!cs19+7', maul: '2d6cs6+3', hide: '1d20+5 con ventaja' };
  for (const [name, formula] of Object.entries(formulas))
    table.send('gm', 'character.save-roll', { character: 'mara', name, formula });
  const input = (saved: string, faces: number[]) => ({ character: 'mara', saved, rolled: { roll: faces } });
  const total = (saved: string, faces: number[]) =>
    table.send('gm', 'dice.roll', input(saved, faces))[0].data.total;
  expect([total('axe', [15]), total('maul', [4, 5]), total('hide', [3])]).toEqual([7, 3, 8]);
  table.upgrade();
  expect([total('axe', [15]), total('hide', [3, 17])]).toEqual([22, 22]);
  expect(table.refusal('gm', 'dice.roll', input('maul', [4, 5])).detail).toContain('"2d6+3" for Roll20');
});

it('saves and rolls computed dice, and takes an addition in another language', () => {
  const table = new RulesTable([]);
  table.send('gm', 'character.create', { name: 'Mara', stats: { rogue: 5 } });
  const formula = '1d20+(floor(@rogue/2))d6';
  table.send('gm', 'character.save-roll', { character: 'mara', name: 'Stab', formula });
  const input = {
    character: 'mara',
    saved: 'stab',
    formula: 'mit Nachteil',
    rolled: { roll: [17, 3, 1, 2] },
  };
  expect(table.send('gm', 'dice.roll', input)[0].data).toMatchObject({ formula: '2d20kl1+2d6', total: 6 });
});

it("takes the words after a formula as a roll's label, and as the reason for damage", () => {
  const table = new RulesTable([]);
  expect(rolled(table, '/r 1d20+6 To-Hit', [5])).toMatchObject({ label: 'To-Hit', total: 11 });
  table.send('gm', 'character.create', { name: 'Mara', hitPoints: 20 });
  const hit = (formula: string) => ({ character: 'mara', formula, rolled: { roll: [5] } });
  const events = table.send('gm', 'character.damage', hit('/r 1d8+2 Claw'));
  expect(events[1].data).toMatchObject({ reason: 'Claw' });
  expect(table.item('gm', 'characters', 'mara').hitPoints.current).toBe(13);
  expect(table.refusal('gm', 'character.damage', hit('1d8+2 halved')).detail).toContain('could change');
  expect(table.refusal('gm', 'character.heal', hit('/gr 1d8 potion')).detail).toContain('in secret');
});

import { EthnisTable, types } from '@test/ethnis-table';

const surge = { character: 'mara', name: 'Second Wind', effect: 'Stand up', cost: 3 };

function tableWith(terms, hands) {
  const table = new EthnisTable();
  table.gm('buy-ability', { ...surge, ...terms });
  return hands ? table.begin(hands) : table;
}

const use = (table, card) => table.as('mara', 'use-ability', { ability: 'Second Wind', card });
const refused = (table, card) => table.no('mara', 'use-ability', { ability: 'second-wind', card });

describe('an Ability', () => {
  it('is bought and upgraded with Plot, with no overdraft', () => {
    const table = tableWith({ royal: 'Queen' }, null);
    expect(table.gmNo('upgrade-ability', surge).detail).toBe(
      'Mara has 2 Plot, and upgrading Second Wind costs 3.',
    );
    expect(table.gmNo('buy-ability', { ...surge, cost: 0 }).code).toBe('ability-already-known');
    table.gm('award-plot', { character: 'mara', amount: 2 });
    table.gm('upgrade-ability', { ...surge, effect: 'Leap up' });
    expect(table.sheet('mara')).toMatchObject({
      plot: 1,
      abilities: [{ id: 'second-wind', name: 'Second Wind', effect: 'Leap up', royal: 'Q', level: 2 }],
    });
    expect(table.no('mara', 'buy-ability', { ...surge, cost: 0 }).code).toBe('gm-only');
  });

  it('can be corrected, and removed with a refund', () => {
    const table = tableWith({}, null);
    table.gm('amend-ability', { character: 'mara', ability: 'second-wind', name: 'Grit', level: 3 });
    expect(table.sheet('mara').abilities).toMatchObject([{ id: 'second-wind', name: 'Grit', level: 3 }]);
    table.gm('remove-ability', { character: 'mara', ability: 'grit', refund: 3 });
    expect(table.sheet('mara')).toMatchObject({ plot: 5, abilities: [] });
    expect(refused(table, 'QH').code).toBe('unknown-ability');
  });

  it('that needs a Queen takes a Queen or a Joker, and refuses a King', () => {
    const table = tableWith({ royal: 'Q' }, { mara: 'QH JK2 KS' });
    expect(refused(table, 'KS').detail).toBe(
      'Second Wind is triggered by a Queen or a Joker, and not by the King of Spades.',
    );
    expect(use(table, 'QH')[0].data).toEqual({ character: 'mara', card: 'QH' });
    expect(use(table, 'joker')[0].data).toEqual({ character: 'mara', card: 'JK2' });
    expect(table.deck('mara').hand.cards).toEqual(['KS']);
  });

  it('that names a suit takes that card or a Joker', () => {
    const table = tableWith({ royal: 'queen of hearts' }, { mara: 'QH QS JK1' });
    expect(refused(table, 'QS').code).toBe('wrong-royal');
    for (const card of ['QH', 'JK1'])
      expect(types(use(table, card))).toEqual(['card-played', 'ability-used']);
  });

  it('that names no Royal takes any, but no Numeric', () => {
    const table = tableWith({}, { mara: 'JC QD KS AS' });
    expect([refused(table, 'AS').code, refused(table, null).code]).toEqual(['wrong-royal', 'card-not-named']);
    for (const card of ['JC', 'QD', 'KS']) use(table, card);
    expect(table.counts('mara')).toEqual([50, 1, 3, 0]);
  });

  it('that needs no card takes none, and works outside a Trial', () => {
    const table = tableWith({ royal: 'none' }, null);
    expect(types(use(table, null))).toEqual(['ability-used']);
    expect(refused(table.begin({ mara: 'QH' }), 'QH').code).toBe('no-card-needed');
    expect(refused(tableWith({}, null), 'QH').code).toBe('not-in-trial');
  });

  it('works off turn without disturbing the order, unless it is tied to the turn', () => {
    const hands = { mara: 'QH', sniper: null };
    const table = tableWith({}, hands);
    use(table, 'QH');
    expect(table.trial().turn).toBe('sniper');
    expect(refused(tableWith({ ownTurn: true }, hands), 'QH').code).toBe('not-your-turn');
  });
});

it('removes one Ability and keeps the others', () => {
  const table = tableWith({}, null);
  table.gm('buy-ability', { ...surge, name: 'Grit', cost: 0 });
  table.gm('remove-ability', { character: 'mara', ability: 'second-wind' });
  expect(table.sheet('mara').abilities).toMatchObject([{ id: 'grit' }]);
});

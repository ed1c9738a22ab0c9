import { EthnisTable } from '@test/ethnis-table';
import { FULL_DECK } from '../cards/cards.js';

const oddsAt = (table, query) => table.view('ana', 'ethnis/odds', { character: 'mara', ...query });
const fractions = ({ ante, needs, numeric, royal, both }) => [
  ante,
  needs,
  ...[numeric, royal, both].map((c) => c.fraction),
];

/** Mara, with only these cards left to draw. */
function tableWith(left, houseRules = {}) {
  const table = new EthnisTable(houseRules);
  table.gm('move-cards', {
    character: 'mara',
    cards: FULL_DECK.filter((card) => !left.includes(card)),
    to: 'discard',
  });
  return table;
}

describe('the odds of an Ante', () => {
  it('are exact for a full deck', () => {
    const odds = oddsAt(new EthnisTable(), { target: 8, skill: 'athletics' });
    // Ante 1 needs one of 16 cards from 7 up. Ante 2 needs one of 12 from 8 up: 1 - (42·41)/(54·53). Royals and
    // Jokers are 14: 1 - (40·39)/(54·53). Both at Ante 2: 12·14 of 1,431 hands.
    expect(odds.antes.slice(0, 3).map(fractions)).toEqual([
      [0, 6, '0/1', '0/1', '0/1'],
      [1, 7, '8/27', '7/27', '0/1'],
      [2, 8, '190/477', '217/477', '56/477'],
    ]);
    expect(
      odds.antes
        .slice(0, 6)
        .map(({ numeric }) => numeric.chance.toFixed(3))
        .join(' '),
    ).toBe('0.000 0.296 0.398 0.388 0.272 0.000');
    expect(odds).toMatchObject({ mod: 2, cardsLeft: 54, best: 2 });
    expect(fractions(odds.antes[54])).toEqual([54, 60, '0/1', '1/1', '0/1']);
  });

  it('agree with counting every hand of a small pile', () => {
    const pile = { AS: 1, '4C': 4, '6D': 6, '7H': 7, '10S': 10, '10C': 10, QH: 0, KD: 0, JK1: 0 };
    const values = Object.values(pile);
    const hands = Array.from({ length: 2 ** values.length }, (_, bits) =>
      values.filter((_, i) => bits & (1 << i)),
    );
    const { antes } = oddsAt(tableWith(Object.keys(pile)), { target: 3, mod: 1 });
    expect(antes).toHaveLength(10);
    for (const { ante, numeric, royal, both } of antes) {
      const ofSize = hands.filter((hand) => hand.length === ante);
      const share = (wanted) => ofSize.filter(wanted).length / ofSize.length;
      const meets = (hand) => hand.some((value) => value > 0 && value - ante + 1 >= 3);
      expect([numeric, royal, both].map(({ chance }) => chance)).toEqual([
        share(meets),
        share((hand) => hand.includes(0)),
        share((hand) => meets(hand) && hand.includes(0)),
      ]);
    }
  });

  it('follow the Ace setting, a named Royal and a planned Refresh', () => {
    const left = ['AS', '2C', 'QH', 'KD'];
    expect(oddsAt(tableWith(left), { target: 10 }).best).toBeNull();
    expect(
      fractions(oddsAt(tableWith(left, { aceHigh: true }), { target: 10, royal: 'queen' }).antes[1]),
    ).toEqual([1, 11, '1/4', '1/4', '0/1']);
    expect(oddsAt(tableWith(left), { target: 10, refresh: true }).cardsLeft).toBe(54);
  });

  it('are for the player and the Narrator alone', () => {
    const ask = (by) => new EthnisTable().view(by, 'ethnis/odds', { character: 'mara', target: 5 });
    expect(ask('gm').cardsLeft).toBe(54);
    for (const by of ['ben', 'eye']) expect(() => ask(by)).toThrow("Only Mara's player and the Narrator");
  });
});

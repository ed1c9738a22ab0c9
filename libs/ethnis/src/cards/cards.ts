import { z } from '@ledger/rules';

export const NUMERIC_RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10'];
export const ROYAL_RANKS = ['J', 'Q', 'K'];
const SUITS = ['S', 'H', 'D', 'C'];
const JOKERS = ['JK1', 'JK2'];

/** Stands for a typed "joker", until a pile shows which of the two is meant. */
export const EITHER_JOKER = 'JK';

/** The 54 cards, sorted as text. */
export const FULL_DECK: readonly string[] = [...NUMERIC_RANKS, ...ROYAL_RANKS]
  .flatMap((rank) => SUITS.map((suit) => rank + suit))
  .concat(JOKERS)
  .sort();

export const Card = z
  .string()
  .meta({ id: 'EthnisCard', description: 'A rank and a suit, such as AS, 9H, 10D or QC, or JK1 or JK2' });

export const isJoker = (card: string): boolean => card.startsWith(EITHER_JOKER);

const rankOf = (card: string) => (isJoker(card) ? '' : card.slice(0, -1));

const RANKS = [...NUMERIC_RANKS, ...ROYAL_RANKS, ''];

/** Sorts cards from the Aces to the Jokers, and drops repeats. */
export const inRankOrder = (cards: readonly string[]): string[] =>
  [...new Set(cards)].sort((one, other) => RANKS.indexOf(rankOf(one)) - RANKS.indexOf(rankOf(other)));

/** The number on a Numeric. Royals and Jokers have none. */
export function numberOn(card: string, aceHigh: boolean): number | undefined {
  const rank = rankOf(card);
  if (!NUMERIC_RANKS.includes(rank)) return undefined;
  if (rank === 'A') return aceHigh ? 11 : 1;
  return Number(rank);
}

export const ANY_ROYAL = 'any';
export const NO_ROYAL = 'none';

/** Whether a card sets off a trigger: any Royal, a rank such as `Q`, or one card such as `QH`. A Joker sets off all. */
export function triggers(card: string, royal: string): boolean {
  if (isJoker(card)) return true;
  return ROYAL_RANKS.includes(rankOf(card)) && [ANY_ROYAL, rankOf(card), card].includes(royal);
}

export function findIn(pile: readonly string[], typed: string): string | undefined {
  return pile.find((card) => (typed === EITHER_JOKER ? isJoker(card) : card === typed));
}

/** Finds several typed cards in a pile. A Joker named by colour is matched before a plain "joker". */
export function findAllIn(
  pile: readonly string[],
  typed: readonly string[],
  missing: (card: string) => never,
): string[] {
  let left = pile.filter((card) => !typed.includes(card));
  return typed.map((one) => {
    const card = findIn(one === EITHER_JOKER ? left : pile, one) ?? missing(one);
    left = left.filter((other) => other !== card);
    return card;
  });
}

const RANK_NAMES: Readonly<Record<string, string>> = { A: 'Ace', J: 'Jack', Q: 'Queen', K: 'King' };
const SUIT_NAMES: Readonly<Record<string, string>> = {
  S: 'Spades',
  H: 'Hearts',
  D: 'Diamonds',
  C: 'Clubs',
};

const JOKER_NAMES: Readonly<Record<string, string>> = { JK1: 'the red Joker', JK2: 'the black Joker' };

/** "the 9 of Hearts", "the red Joker", or for either "a Joker". */
export function cardName(card: string): string {
  if (isJoker(card)) return JOKER_NAMES[card] ?? 'a Joker';
  return `the ${RANK_NAMES[rankOf(card)] ?? rankOf(card)} of ${SUIT_NAMES[card.slice(-1)] ?? ''}`;
}

/** "any Royal", "a Queen", "the Queen of Hearts". */
export function triggerName(royal: string): string {
  if (royal === ANY_ROYAL) return 'any Royal';
  if (royal === NO_ROYAL) return 'no card';
  return ROYAL_RANKS.includes(royal) ? `a ${RANK_NAMES[royal] ?? ''}` : cardName(royal);
}

import { type FieldType, listOf } from '@ledger/rules';
import {
  ANY_ROYAL,
  cardName,
  EITHER_JOKER,
  FULL_DECK,
  isJoker,
  NO_ROYAL,
  NUMERIC_RANKS,
  ROYAL_RANKS,
  triggers,
} from './cards.js';

const MAX_TYPED_LENGTH = 40;

/** Maps every way of typing something to its stored spelling. */
function spellings(typedAs: readonly (readonly [string, string])[]): ReadonlyMap<string, string> {
  return new Map(
    typedAs.flatMap(([stored, others]) =>
      [stored.toLowerCase(), ...others.split(' ')].map((typed) => [typed, stored] as const),
    ),
  );
}

const RANK_WORDS = 'ace|two deuce|three|four|five|six|seven|eight|nine|ten t|jack|queen|king'.split('|');
const RANKS = spellings(
  [...NUMERIC_RANKS, ...ROYAL_RANKS].map((rank, index) => [rank, RANK_WORDS[index] ?? '']),
);
const SUITS = spellings([
  ['S', 'spade spades ♠ ♤'],
  ['H', 'heart hearts ♥ ♡ ❤'],
  ['D', 'diamond diamonds ♦ ♢'],
  ['C', 'club clubs ♣ ♧'],
]);

/** "Queens" and "aces" are plurals, and must not be taken for Spades. */
function waysToJoin(rank: string, suit: string): string[] {
  const isPlural = rank.length > 2 && suit === 's';
  return [`${rank}of${suit}`, suit + rank, ...(isPlural ? [] : [rank + suit])];
}

const CARDS = new Map([
  ...[...RANKS].flatMap(([typedRank, rank]) =>
    [...SUITS].flatMap(([typedSuit, suit]) =>
      waysToJoin(typedRank, typedSuit).map((typed) => [typed, rank + suit] as const),
    ),
  ),
  ...spellings([
    [EITHER_JOKER, 'joker 🃏'],
    ['JK1', 'joker1 redjoker'],
    ['JK2', 'joker2 blackjoker'],
  ]),
]);

/** Drops what carries no meaning: case, width, an article, spacing, and the selector that phones put after a suit. */
function bare(typed: string): string {
  if (typed.length > MAX_TYPED_LENGTH) return '';
  return typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^\s*the\s+|^\s*an?\s+(?=joker|jack|queen|king|royal)/, '')
    .replace(/[\s_-]|\p{Variation_Selector}/gu, '');
}

const readCard = (typed: string) => CARDS.get(bare(typed));

export const card: FieldType = {
  schema: () => ({
    type: 'string',
    maxLength: MAX_TYPED_LENGTH,
    examples: ['9H', 'nine of hearts', 'joker'],
  }),
  clean: (value) => (typeof value === 'string' ? (readCard(value) ?? value.trim()) : value),
  validate: (value) =>
    typeof value === 'string' && (value === EITHER_JOKER || FULL_DECK.includes(value))
      ? undefined
      : 'must be a card with its rank and suit, such as 9H, 10D, Q♣, "ace of spades" or "joker"',
};

const cardList = listOf(card, { max: FULL_DECK.length });

/** The most words in a card's name, as in "the ace of spades". */
const MOST_WORDS = 4;

/** Splits words into cards, taking the longest match each time. A word that starts no card is kept, to be refused. */
function cardsAmong(words: readonly string[]): string[] {
  const found = [];
  for (let start = 0; start < words.length;) {
    const run = (length: number) => words.slice(start, start + length).join(' ');
    let length = MOST_WORDS;
    while (length > 1 && readCard(run(length)) === undefined) length--;
    found.push(run(length));
    start += length;
  }
  return found;
}

/** "9h, ace of spades", "9h as 10d" or "9h ace of spades red joker". */
function splitCards(typed: string): string[] {
  const parts = typed.split(/[,;\n]|\band\b/i).filter((part) => part.trim() !== '');
  return parts.flatMap((part) =>
    readCard(part) === undefined ? cardsAmong(part.trim().split(/\s+/)) : part,
  );
}

/** Several cards, as a list or typed on one line. */
export const cards: FieldType = {
  ...cardList,
  schema: () => ({
    anyOf: [{ type: 'string', examples: ['9h, ace of spades, red joker'] }, cardList.schema()],
  }),
  clean: (value) =>
    typeof value === 'string' && value.trim() === ''
      ? ''
      : cardList.clean?.(typeof value === 'string' ? splitCards(value) : value),
  validate(value) {
    const error = cardList.validate(value);
    if (error !== undefined) return error;
    const typed = value as readonly string[];
    const twice = typed.find((one, index) => one !== EITHER_JOKER && typed.indexOf(one) < index);
    return twice === undefined
      ? undefined
      : `lists ${cardName(twice)} twice, and a deck holds one of each card`;
  },
};

const TRIGGERS = new Map([
  ...spellings([
    [ANY_ROYAL, 'royal anyroyal'],
    [NO_ROYAL, 'nocard'],
  ]),
  ...spellings([
    ['J', 'jack jacks anyjack'],
    ['Q', 'queen queens anyqueen'],
    ['K', 'king kings anyking'],
  ]),
  ...[...CARDS].filter(([, one]) => !isJoker(one) && triggers(one, ANY_ROYAL)),
]);
const STORED_TRIGGERS = new Set<unknown>(TRIGGERS.values());

export const trigger: FieldType = {
  schema: () => ({ type: 'string', maxLength: MAX_TYPED_LENGTH, examples: ['any', 'Q', 'QH', 'none'] }),
  clean: (value) => (typeof value === 'string' ? (TRIGGERS.get(bare(value)) ?? value.trim()) : value),
  validate: (value) =>
    STORED_TRIGGERS.has(value)
      ? undefined
      : 'must be Jack, Queen or King, perhaps with a suit ("queen of hearts"), or any, or none',
};

import { FULL_DECK } from './cards.js';
import { card, cards, trigger } from './spelling.js';

const read = (kind, typed) => {
  const value = kind.clean(typed);
  return kind.validate(value) === undefined ? value : 'refused';
};

describe('cards as people type them', () => {
  it('knows 54 cards, each as it is stored', () => {
    expect(new Set(FULL_DECK).size).toBe(54);
    expect(FULL_DECK.map((one) => read(card, one))).toEqual(FULL_DECK);
  });

  it.each([
    [
      '9H',
      ['9h', '9♥', '9♥️', '9♡', '♥9', ' 9 H ', 'nine of hearts', 'The Nine of Hearts', '9 of hearts', '９Ｈ'],
    ],
    ['10H', ['TH', 'th', '10h', 'ten of hearts', 'ten-of-hearts']],
    ['AS', ['as', 'A♠', 'a s', 'A of spades', 'ace of spades', 'the ace of spades']],
    ['QC', ['qc', 'Q♣', 'queen clubs', 'a queen of clubs']],
    ['JK', ['joker', 'Joker', 'a joker', '🃏']],
    ['JK1', ['jk1', 'Joker 1', 'red joker']],
    ['JK2', ['jk2', 'black joker']],
  ])('reads %s', (stored, spellings) => {
    expect(spellings.map((typed) => read(card, typed))).toEqual(spellings.map(() => stored));
  });

  it.each([
    '9',
    'hearts',
    '1H',
    '11H',
    '9X',
    'JK3',
    'queen',
    'aces',
    '',
    'constructor',
    9,
    '9H'.padEnd(99, 'x'),
  ])('refuses %p', (typed) => expect(read(card, typed)).toBe('refused'));

  it('reads several cards from a list or a line', () => {
    for (const typed of [['9h', 'A♠', 'joker'], '9h as joker', 'nine of hearts, ace of spades and joker'])
      expect(read(cards, typed)).toEqual(['9H', 'AS', 'JK']);
    expect(cards.validate(cards.clean(['9h', 'nine of hearts']))).toBe(
      'lists the 9 of Hearts twice, and a deck holds one of each card',
    );
  });

  it('reads a trigger', () => {
    const typed = [
      'Queen',
      'q',
      'queens',
      'a king',
      'queen of hearts',
      'J♠',
      'Any Royal',
      'None',
      '9H',
      'ace',
      'joker',
    ];
    expect(typed.map((one) => read(trigger, one)).join(' ')).toBe(
      'Q Q Q K QH JS any none refused refused refused',
    );
  });
});

it.each([['9h 1x'], [['9h', '1x']], [9]])('refuses %p as several cards', (typed) => {
  expect(read(cards, typed)).toBe('refused');
});

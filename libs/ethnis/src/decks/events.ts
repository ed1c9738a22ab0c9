import { aside, cardsDrawn, CharacterId, counted, event, listed, Reason, z } from '@ledger/rules';
import { Card, cardName } from '../cards/cards.js';
import { SealedReason, sealedReasonAdded } from '../wording.js';
import { decks, move, ZONES } from './state.js';

/** The purposes of the draws that fill a hand. */
export const ANTE = 'ante';
export const EXTRA_CARDS = 'extra-cards';

export const handFilled = decks.on(cardsDrawn, (state, { character, purpose, cards }) =>
  character !== undefined && [ANTE, EXTRA_CARDS].includes(purpose)
    ? move(state, character, cards, 'hand')
    : state,
);

export const cardPlayed = decks.event({
  type: 'ethnis.card-played',
  summary: 'A card goes from a hand to the table, face up',
  shape: z.strictObject({ character: CharacterId, card: Card }),
  text: ({ character, card }, names) => `${names.character(character)} plays ${cardName(card)}`,
  tally: () => ({ cardsPlayed: 1 }),
  evolve: (state, { character, card }) => move(state, character, [card], 'played'),
});

const SomeCards = z.strictObject({ character: CharacterId, cards: z.array(Card) });

export const cardsDiscarded = decks.event({
  type: 'ethnis.cards-discarded',
  summary: 'A hand and the cards played from it go to the discard pile, face up',
  shape: SomeCards,
  minor: true,
  text: ({ character, cards }, names) =>
    `${names.character(character)} discards ${listed(cards.map(cardName))}`,
  evolve: (state, { character, cards }) => move(state, character, cards, 'discard'),
});

export const deckRefreshed = decks.event({
  type: 'ethnis.deck-refreshed',
  summary: 'The discards return to the draw pile',
  shape: SomeCards,
  minor: true,
  text: ({ character, cards }, names) =>
    `${names.character(character)} Refreshes, taking back ${counted(cards.length, 'card')}`,
  evolve: (state, { character, cards }) => move(state, character, cards, 'draw'),
});

export const cardsGranted = event({
  type: 'ethnis.cards-granted',
  summary: 'The Narrator lets a character draw beyond their Ante. The cards follow in a sealed event',
  shape: z.strictObject({ character: CharacterId, count: z.int(), reason: Reason }),
  text: ({ character, count, reason }, names) =>
    `${names.character(character)} draws ${counted(count, 'extra card')}${aside(reason)}`,
});

const ZONE_NAMES = { draw: 'draw pile', hand: 'hand', played: 'played cards', discard: 'discard pile' };

export const deckCorrected = event({
  type: 'ethnis.deck-corrected',
  summary: 'The Narrator moves cards within a deck. Which ones follows in a sealed event',
  shape: z.strictObject({ character: CharacterId, count: z.int(), to: z.enum(ZONES), reason: Reason }),
  minor: true,
  text: ({ character, count, to, reason }, names) =>
    `The Narrator moves ${counted(count, 'card')} to ${names.character(character)}'s ${ZONE_NAMES[to]}${aside(reason)}`,
});

export const cardsMoved = decks.event({
  type: 'ethnis.cards-moved',
  summary: 'The cards that a correction moves',
  shape: SomeCards.extend({ to: z.enum(ZONES), reason: SealedReason }),
  addedFields: sealedReasonAdded,
  minor: true,
  text: ({ character, cards, to, reason }, names) =>
    `${names.character(character)}'s ${ZONE_NAMES[to]} takes in ${listed(cards.map(cardName))}${aside(reason)}`,
  evolve: (state, { character, cards, to }) => move(state, character, cards, to),
});

import { type Audience, gmAndPlayersOf, IdMap, idMapSlice, type State } from '@ledger/rules';
import { FULL_DECK } from '../cards/cards.js';

export const ZONES = ['draw', 'hand', 'played', 'discard'] as const;
export type Zone = (typeof ZONES)[number];

/** The draw pile has no order. The other zones keep their cards in the order they came. */
type Deck = Readonly<Record<Zone, readonly string[]>>;

const NEW_DECK: Deck = { draw: FULL_DECK, hand: [], played: [], discard: [] };

export const decks = idMapSlice('ethnis.decks', IdMap.empty<Deck>());

export const deckOf = (state: State, character: string): Deck => decks.find(state, character) ?? NEW_DECK;

/** Who may look at a hand, and so at what is left to draw. */
export const handAudience = (character: string): Audience => gmAndPlayersOf(character);

/** The only way a deck changes, so that each card is always in exactly one zone. */
export function move(state: IdMap<Deck>, character: string, cards: readonly string[], to: Zone): IdMap<Deck> {
  const deck = state.get(character) ?? NEW_DECK;
  const after = (zone: Zone) => [
    ...deck[zone].filter((card) => !cards.includes(card)),
    ...(zone === to ? cards : []),
  ];
  return state.set(character, {
    draw: after('draw').sort(),
    hand: after('hand'),
    played: after('played'),
    discard: after('discard'),
  });
}

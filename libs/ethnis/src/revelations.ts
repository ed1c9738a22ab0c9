import { forgetKnownOn, type Known, knownOf, revelation, type State } from '@ledger/rules';
import { cardName } from './cards/cards.js';
import { cardPlayed, cardsDiscarded } from './decks/events.js';
import { deckOf } from './decks/state.js';
import { factorRevealed, obstacleRemoved } from './obstacles/state.js';
import { belligerentRevealed, trialEnded } from './trials/events.js';

const handOf = (character: string) => `ethnis hand ${character}`;
const factorsOf = (obstacle: string) => `ethnis factors ${obstacle}`;
const belligerentsOf = (trial: string) => `ethnis belligerents ${trial}`;

/**
 * The cards that undone entries revealed from a hand. It uses only public facts: checking them against the real hand
 * would reveal the Narrator's sealed corrections.
 */
export function cardsKnownIn(state: State, character: string): string[] {
  const { played } = deckOf(state, character);
  return knownOf(state, handOf(character))
    .filter((card) => !played.includes(card))
    .sort();
}

export const factorsKnownOf = (state: State, obstacle: string) => knownOf(state, factorsOf(obstacle));
export const belligerentsKnownIn = (state: State, trial: string) => knownOf(state, belligerentsOf(trial));

/** If the Ante has been undone too, there is no hand to know of. */
const shownFromHand = (state: State, character: string, cards: readonly string[]): Known | undefined =>
  deckOf(state, character).hand.length > 0 ? { subject: handOf(character), secrets: cards } : undefined;

export const playedCardKnown = revelation(cardPlayed, {
  text: ({ character, card }, names) => `that ${names.character(character)} held ${cardName(card)}`,
  remember: ({ character, card }, state) => shownFromHand(state, character, [card]),
});

export const handKnown = revelation(cardsDiscarded, {
  text: ({ character }, names) => `${names.character(character)}'s hand`,
  remember: ({ character, cards }, state) => shownFromHand(state, character, cards),
});

export const factorKnown = revelation(factorRevealed, {
  text: ({ name, reason }) => `the Factor ${reason} of ${name}`,
  remember: ({ obstacle, reason }) => ({ subject: factorsOf(obstacle), secrets: [reason] }),
});

export const belligerentKnown = revelation(belligerentRevealed, {
  text: ({ character }, names) => `that ${names.character(character)} is in the Trial`,
  remember: ({ trial, character }) => ({ subject: belligerentsOf(trial), secrets: [character] }),
});

export const handForgotten = forgetKnownOn(cardsDiscarded, ({ character }) => handOf(character));
export const factorsForgotten = forgetKnownOn(obstacleRemoved, ({ obstacle }) => factorsOf(obstacle));
export const belligerentsForgotten = forgetKnownOn(trialEnded, ({ trial }) => belligerentsOf(trial));

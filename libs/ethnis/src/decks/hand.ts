import { badField, type Character, type CommandContext, counted, refuse, type State } from '@ledger/rules';
import { cardName, findAllIn, findIn, isJoker, numberOn } from '../cards/cards.js';
import { houseRules } from '../house-rules.js';
import { payPlot } from '../sheets/plot.js';
import { whyOut } from '../trials/down.js';
import { anteOf } from '../trials/state.js';
import { cardPlayed, cardsDiscarded, deckRefreshed } from './events.js';
import { deckOf, handAudience } from './state.js';

export const REFUSALS = [
  'card-not-in-draw-pile',
  'helpless',
  'missing-card',
  'not-a-numeric',
  'not-enough-cards',
] as const;

/** A character is helpless when out of cards in a Round that they have Anted for. */
export function isHelpless(state: State, character: string): boolean {
  return anteOf(state, character) !== undefined && deckOf(state, character).hand.length === 0;
}

export const canSave = (context: CommandContext, character: string): boolean =>
  !isHelpless(context.state, character) && whyOut(context, character) === undefined;

export function checkNotHelpless(state: State, { id, label }: Character): void {
  if (isHelpless(state, id))
    refuse(
      'helpless',
      `${label} is out of cards, and so helpless until the next Ante: Free Actions only, and no Save.`,
    );
}

/** "Joker" means the one drawn first, so that playing it says nothing of whether the other is held. */
export function cardInHand(state: State, { id, label }: Character, typed: string): string {
  return (
    findIn(deckOf(state, id).hand, typed) ??
    refuse(
      'missing-card',
      `${label} does not hold ${cardName(typed)}. Only a card in the hand can be played.`,
    )
  );
}

export function numericInHand(state: State, holder: Character, typed: string, action: string) {
  const card = cardInHand(state, holder, typed);
  const why = isJoker(card) ? 'A Joker stands for any Royal, never for a number' : 'A Royal has no number';
  const numeric =
    numberOn(card, houseRules.of(state).aceHigh) ??
    refuse('not-a-numeric', `${action} takes a Numeric, Ace to 10. ${why}.`);
  return { card, numeric };
}

export function playCard(context: CommandContext, { id, label }: Character, card: string): void {
  if (deckOf(context.state, id).hand.length === 1)
    context.quote('cost', `the last card, which leaves ${label} helpless`);
  context.emit(cardPlayed, { character: id, card });
}

/** Checks a draw, and returns a function that makes it after the public event. `cards` come from a real deck. */
export function prepareDraw(
  context: CommandContext,
  { id, label }: Character,
  purpose: string,
  count: number,
  cards: readonly string[] | undefined,
) {
  const { draw } = deckOf(context.state, id);
  if (count > draw.length) {
    refuse(
      'not-enough-cards',
      `${label} has ${counted(draw.length, 'card')} left to draw, and nobody draws more than their draw pile holds. Draw fewer, or Refresh before the Ante.`,
    );
  }
  if (cards && cards.length !== count)
    badField('cards', `names ${counted(cards.length, 'card')}, and the draw is of ${count}`);
  const entered =
    cards &&
    findAllIn(draw, cards, (card) =>
      refuse(
        'card-not-in-draw-pile',
        `${label} cannot have drawn ${cardName(card)}, which is not in the draw pile. Refresh first, or have the Narrator use ethnis.move-cards.`,
      ),
    );
  const pile = count > 0 ? context.pile(purpose, draw, count, entered) : undefined;
  return () => pile?.draw({ character: id, audience: handAudience(id) });
}

/** Sorted, so that the order of drawing stays private. */
export function discardAll(context: CommandContext, character: string): void {
  const { hand, played } = deckOf(context.state, character);
  const cards = [...hand, ...played].sort();
  if (cards.length > 0) context.emit(cardsDiscarded, { character, cards });
}

/** Ruling: the book does not define a Refresh. Here the discards, and only they, return to the draw pile. */
export function refreshDeck(context: CommandContext, owner: Character): void {
  const cards = deckOf(context.state, owner.id).discard.toSorted();
  if (cards.length > 0) payPlot(context, owner, houseRules.of(context.state).refreshCost, 'a Refresh');
  context.emit(deckRefreshed, { character: owner.id, cards });
}

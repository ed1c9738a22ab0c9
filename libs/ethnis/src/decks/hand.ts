import { badField, counted, type Play, refuse, type World } from '@ledger/rulebook';
import type { Character } from '@ledger/table';
import { cardName, findAllIn, findIn, isJoker, numberOn } from '../cards/cards.js';
import { houseRules } from '../house-rules.js';
import { payPlot } from '../sheets/plot.js';
import { anteOf } from '../trials/state.js';
import { cardsDiscarded, deckRefreshed } from './events.js';
import { deckOf, handAudience } from './state.js';

/** Out of cards, in a Round they have Anted for. */
export function isHelpless(world: World, character: string): boolean {
  return anteOf(world, character) !== undefined && deckOf(world, character).hand.length === 0;
}

export function checkNotHelpless(world: World, { id, name }: Character): void {
  if (isHelpless(world, id))
    refuse(
      'helpless',
      `${name} is out of cards, and so helpless until the next Ante: Free Actions only, and no Save.`,
    );
}

/** "Joker" means the one drawn first, so that playing it says nothing of whether the other is held. */
export function cardInHand(world: World, { id, name }: Character, typed: string): string {
  return (
    findIn(deckOf(world, id).hand, typed) ??
    refuse('missing-card', `${name} does not hold ${cardName(typed)}. Only a card in the hand can be played.`)
  );
}

export function numericInHand(world: World, holder: Character, typed: string, action: string) {
  const card = cardInHand(world, holder, typed);
  const why = isJoker(card) ? 'A Joker stands for any Royal, never for a number' : 'A Royal has no number';
  const numeric =
    numberOn(card, houseRules.of(world).aceHigh) ??
    refuse('not-a-numeric', `${action} takes a Numeric, Ace to 10. ${why}.`);
  return { card, numeric };
}

interface Drawing {
  readonly count: number;
  /** A real deck's draw. */
  readonly cards?: readonly string[] | undefined;
}

/** Makes every refusal now, and gives the draw to make once the public half of it has been said. */
export function prepareDraw(play: Play, { id, name }: Character, purpose: string, { count, cards }: Drawing) {
  const { draw } = deckOf(play.world, id);
  if (count > draw.length) {
    refuse(
      'not-enough-cards',
      `${name} has ${counted(draw.length, 'card')} left to draw, and nobody draws more than their draw pile holds. Draw fewer, or Refresh before the Ante.`,
    );
  }
  if (cards && cards.length !== count) badField('cards', `lists ${cards.length}, but count is ${count}`);
  const entered =
    cards &&
    findAllIn(draw, cards, (card) =>
      refuse(
        'card-not-in-draw-pile',
        `${name} cannot have drawn ${cardName(card)}, which is not in the draw pile. Refresh first, or have the Narrator use ethnis.move-cards.`,
      ),
    );
  const pile = count > 0 ? play.pile(purpose, draw, count, entered) : undefined;
  return () => pile?.draw({ character: id, audience: handAudience(id) });
}

/** Sorted, so that the order of drawing stays private. */
export function discardAll(play: Play, character: string): void {
  const { hand, played } = deckOf(play.world, character);
  const cards = [...hand, ...played].sort();
  if (cards.length > 0) play.emit(cardsDiscarded, { character, cards });
}

/** Ruling: the source does not define a Refresh. Here the discards, and only they, return to the draw pile. */
export function refreshDeck(play: Play, owner: Character): void {
  const cards = deckOf(play.world, owner.id).discard.toSorted();
  if (cards.length > 0) payPlot(play, owner, houseRules.of(play.world).refreshCost, 'a Refresh');
  play.emit(deckRefreshed, { character: owner.id, cards });
}

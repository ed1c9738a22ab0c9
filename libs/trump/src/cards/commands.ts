import {
  badField,
  characterId,
  command,
  CommandInput,
  DrawingInput,
  flag,
  gmAndPlayersOf,
  id,
  name,
  Needs,
  oneOf,
  type Play,
  refuse,
  Takes,
  takesReason,
  theGm,
  unknown,
  whole,
} from '@ledger/rulebook';
import { activeCharacter, characterOf, controllerOf, controls } from '@ledger/table';
import { cardId } from '../inputs.js';
import { planAction, takeAction } from '../rounds/actions.js';
import { cardDestroyed, cardGained, cardGiven, cardSetAside, sketchCharged } from './events.js';
import { heldCard } from './images.js';
import {
  type Card,
  CARD_KINDS,
  type CardKind,
  cardsHeldBy,
  findCard,
  newCardId,
  pictureOf,
  readPicture,
} from './state.js';

export const SKETCH_DAYS = '2d6';

const days = whole(0, 100_000);

export class CardInput extends CommandInput {
  @Needs(cardId, 'The Trump') card!: string;
  @Takes(characterId, 'Its holder; found from the card if left out') character?: string;
}

class ReasonedCardInput extends CardInput {
  @takesReason reason?: string;
}

/** A card that the sender may handle. Anyone else's is unknown to them. */
export function cardInHand(play: Play, { card: id, character }: CardInput): Card {
  if (character !== undefined) return heldCard(play.world, characterOf(play.world, character), id);
  const card = findCard(play.world, id);
  return card && controls(play, card.holder) ? card : unknown('card', id);
}

const about = (card: Card) => ({ card: card.id, ...pictureOf(card) });

class GrantInput extends DrawingInput {
  @Takes(id, 'Made up if left out') id?: string;
  @Needs(characterId, 'Who gets it') holder!: string;
  @Takes(characterId, 'The person it shows; or give a place') subject?: string;
  @Takes(name, 'The place it shows') place?: string;
  @Takes(oneOf(CARD_KINDS), 'trump by default') kind?: CardKind;
  @Takes(days, 'How long a sketch lasts; 2d6 by default, with the purpose "duration"') days?: number;
  @takesReason reason?: string;
}

export const grantCard = command({
  name: 'trump.grant-card',
  summary: 'Put a new Trump in a hand',
  input: GrantInput,
  sender: theGm,
  decide(input, play) {
    const { holder, reason = null } = input;
    activeCharacter(play.world, holder);
    const picture = readPicture(play.world, input);
    const isSketch = picture.kind === 'sketch';
    if (!isSketch && input.days !== undefined) badField('days', 'is only for a sketch; other Trumps last');
    const card = newCardId(play, input.id);
    const audience = gmAndPlayersOf(holder);
    const days = isSketch
      ? (input.days ?? play.dice('duration', SKETCH_DAYS).roll({ audience }).total)
      : null;
    play.emit(cardGained, { card, ...picture, holder, days, reason }, audience);
  },
});

class GiveInput extends ReasonedCardInput {
  @Needs(characterId, 'Who gets it') to!: string;
}

export const giveCard = command({
  name: 'trump.give-card',
  summary: 'Pass a Trump to someone else, with any trap on it',
  input: GiveInput,
  sender: controllerOf('character'),
  decide(input, play) {
    const { to, reason = null } = input;
    const card = cardInHand(play, input);
    const receiver = activeCharacter(play.world, to);
    if (card.holder === to) refuse('already-held', `${receiver.name} already holds "${card.id}".`);
    play.emit(cardGiven, { ...about(card), from: card.holder, to, reason }, gmAndPlayersOf(card.holder, to));
  },
});

export const destroyCard = command({
  name: 'trump.destroy-card',
  summary: 'Destroy a Trump; whoever memorised it keeps the memory',
  input: ReasonedCardInput,
  sender: controllerOf('character'),
  decide(input, play) {
    const card = cardInHand(play, input);
    const { holder } = card;
    play.emit(
      cardDestroyed,
      { ...about(card), holder, reason: input.reason ?? null },
      gmAndPlayersOf(holder),
    );
  },
});

class SetAsideInput extends CardInput {
  @Takes(flag, 'false puts it back in the deck') aside?: boolean;
}

export const setAside = command({
  name: 'trump.set-aside',
  summary: 'Find a Trump and keep it ready, so that using it takes no move',
  input: SetAsideInput,
  sender: controllerOf('character'),
  decide(input, play) {
    const { aside = true } = input;
    const card = cardInHand(play, input);
    const { holder } = card;
    if (card.aside === aside)
      refuse('nothing-to-change', `"${card.id}" is ${aside ? 'already' : 'not'} set aside.`);
    const kind = aside ? 'move' : 'free';
    takeAction(play, planAction(play.world, holder, { name: 'set-aside', kind, provokes: aside }));
    play.emit(cardSetAside, { ...about(card), holder, aside }, gmAndPlayersOf(holder));
  },
});

class PullInput extends DrawingInput {
  @Needs(characterId, 'Who grabs a card') character!: string;
}

export const pullCard = command({
  name: 'trump.pull-card',
  summary: 'Grab a Trump at random as a free action, and keep it ready',
  input: PullInput,
  sender: controllerOf('character'),
  decide({ character }, play) {
    const action = planAction(play.world, character, { name: 'pull-card', kind: 'free', provokes: true });
    const deck = cardsHeldBy(play.world, character).filter(({ aside }) => !aside);
    if (deck.length === 0) refuse('missing-card', `${action.actor.name} has no Trump left in the deck.`);
    const audience = gmAndPlayersOf(character);
    const pile = play.pile(
      'card',
      deck.map(({ id }) => id),
      1,
    );
    takeAction(play, action);
    const { cards } = pile.draw({ character, audience });
    for (const card of deck.filter(({ id }) => cards.includes(id)))
      play.emit(cardSetAside, { ...about(card), holder: character, aside: true }, audience);
  },
});

export function checkIsSketch({ id, kind }: Card): void {
  if (kind !== 'sketch') refuse('not-a-sketch', `"${id}" is not a sketch, and only sketches fade.`);
}

class SketchLifeInput extends ReasonedCardInput {
  @Needs(days, 'Days from now; 0 fades it at once') days!: number;
}

export const setSketchLife = command({
  name: 'trump.set-sketch-life',
  summary: 'Rule how long a sketch still works',
  input: SketchLifeInput,
  sender: theGm,
  decide(input, play) {
    const { days, reason = null } = input;
    const card = cardInHand(play, input);
    checkIsSketch(card);
    play.emit(
      sketchCharged,
      { ...about(card), holder: card.holder, days, reason },
      gmAndPlayersOf(card.holder),
    );
  },
});

import {
  anyCharacter,
  characterId,
  characterOf,
  command,
  type CommandContext,
  CommandInput,
  controllerOf,
  controls,
  DrawingInput,
  flag,
  GM_ONLY,
  gmAndPlayersOf,
  id,
  knownActiveCharacter,
  knownCharacter,
  name,
  oneOf,
  OptionalField,
  ReasonField,
  refuse,
  RequiredField,
  theGm,
  Title,
  unknown,
  unusedIf,
  whole,
} from '@ledger/rules';
import { checkCanHandleCards } from '../ability.js';
import { cardId } from '../inputs.js';
import { planAction, quoteAction, takeAction } from '../rounds/actions.js';
import { senderSees } from '../secrecy.js';
import { cardDestroyed, cardGained, cardGiven, cardSetAside, sketchCharged } from './events.js';
import { heldCard } from './images.js';
import {
  type Card,
  CARD_KINDS,
  type CardKind,
  cardName,
  deckOf,
  findCard,
  newCardId,
  pictureAudience,
  pictured,
  readPicture,
  showsHidden,
} from './state.js';

export const REFUSALS = ['already-held', 'not-a-sketch', 'unknown-card'] as const;

export const SKETCH_DAYS = '2d6';

const days = whole(0, 100_000);

export class CardInput extends CommandInput {
  @RequiredField(cardId, 'The Trump') card!: string;
  @OptionalField(characterId, 'Its holder; found from the card if left out') character?: string;
}

class ReasonedCardInput extends CardInput {
  @ReasonField reason?: string;
}

/** A card that the sender may handle. Anyone else's is refused as if it did not exist. */
export function cardInHand(context: CommandContext, { card: id, character }: CardInput): Card {
  const { state } = context;
  const preparing = senderSees(context, GM_ONLY);
  if (character !== undefined) return heldCard(state, knownCharacter(context, character), id, preparing);
  const card = findCard(state, id);
  return card && controls(context, card.holder) && (preparing || !showsHidden(state, card))
    ? card
    : unknown('card', id);
}

const held = (card: Card) => ({ ...pictured(card), holder: card.holder });
const knownTo = ({ state }: CommandContext, card: Card) => pictureAudience(state, card, card.holder);

class GrantInput extends DrawingInput {
  @OptionalField(id, 'Made up if left out') id?: string;
  @RequiredField(characterId, 'Who gets it') holder!: string;
  @OptionalField(characterId, 'The person it shows; or give a place') subject?: string;
  @OptionalField(name, 'The place it shows') place?: string;
  @OptionalField(oneOf(CARD_KINDS), 'An ordinary Trump by default') kind?: CardKind;
  @OptionalField(
    unusedIf(days, ({ kind }) => kind !== 'sketch' && 'is only for a sketch; other Trumps last'),
    'How long a sketch lasts; 2d6 by default',
  )
  days?: number;
  @ReasonField reason?: string;
}

export const grantCard = command({
  name: 'trump.grant-card',
  summary: 'Put a new Trump in a hand',
  audit: 'gain',
  input: GrantInput,
  sender: theGm,
  decide(input, context) {
    const { holder, reason = null } = input;
    knownActiveCharacter(context, holder);
    const picture = readPicture(input, (subject) => knownCharacter(context, subject));
    const isSketch = picture.kind === 'sketch';
    const card = newCardId(context, input.id);
    const audience = pictureAudience(context.state, picture, holder);
    const days = isSketch
      ? (input.days ?? context.dice('duration', SKETCH_DAYS).roll({ audience }).total)
      : null;
    context.emit(cardGained, { card, ...picture, holder, days, reason }, audience);
  },
});

class GiveInput extends ReasonedCardInput {
  @RequiredField(characterId, 'Who gets it') to!: string;
}

export const giveCard = command({
  name: 'trump.give-card',
  summary: 'Pass a Trump to someone else, with any trap on it',
  input: GiveInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { to, reason = null } = input;
    const card = cardInHand(context, input);
    checkCanHandleCards(context, card.holder);
    const receiver = knownActiveCharacter(context, to);
    // A hidden NPC cannot trade with a player's character, since the player would be told who it was.
    if (receiver.player !== null || anyCharacter(context.state, card.holder).player !== null)
      for (const side of [card.holder, to]) characterOf(context.state, side);
    if (card.holder === to)
      refuse('already-held', `${receiver.label} already holds ${cardName(context.state, card)}.`);
    context.emit(
      cardGiven,
      { ...pictured(card), from: card.holder, to, reason },
      pictureAudience(context.state, card, card.holder, to),
    );
  },
});

export const destroyCard = command({
  name: 'trump.destroy-card',
  summary: 'Destroy a Trump; whoever memorised it keeps the memory',
  input: ReasonedCardInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const card = cardInHand(context, input);
    checkCanHandleCards(context, card.holder);
    context.emit(cardDestroyed, { ...held(card), reason: input.reason ?? null }, knownTo(context, card));
  },
});

class SetAsideInput extends CardInput {
  @Title('Set aside') @OptionalField(flag, 'false puts it back in the deck') aside?: boolean;
}

export const setAside = command({
  name: 'trump.set-aside',
  summary: 'Find a Trump and keep it ready, so that using it takes no move',
  input: SetAsideInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { aside = true } = input;
    const card = cardInHand(context, input);
    const { holder } = card;
    if (card.aside === aside)
      refuse('nothing-to-change', `That card is ${aside ? 'already' : 'not'} set aside.`);
    const kind = aside ? 'move' : 'free';
    // It takes no action if the holder or the subject is a hidden NPC.
    if (!anyCharacter(context.state, holder).hidden && !showsHidden(context.state, card)) {
      const action = planAction(context, holder, { name: 'set-aside', kind, provokes: aside });
      quoteAction(context, action);
      takeAction(context, action);
    }
    context.emit(cardSetAside, { ...held(card), aside }, knownTo(context, card));
  },
});

class PullInput extends DrawingInput {
  @RequiredField(characterId, 'Who grabs a card') character!: string;
}

export const pullCard = command({
  name: 'trump.pull-card',
  summary: 'Grab a Trump at random as a free action, and keep it ready',
  input: PullInput,
  sender: controllerOf('character'),
  decide({ character }, context) {
    const action = planAction(context, character, { name: 'pull-card', kind: 'free', provokes: true });
    const deck = deckOf(context.state, character).filter(({ aside }) => !aside);
    if (deck.length === 0) refuse('missing-card', `${action.actor.label} has no Trump left in the deck.`);
    const audience = gmAndPlayersOf(character);
    const pile = context.pile(
      'card',
      deck.map(({ id }) => id),
      1,
    );
    quoteAction(context, action);
    takeAction(context, action);
    const { cards } = pile.draw({ character, audience });
    for (const card of deck.filter(({ id }) => cards.includes(id)))
      context.emit(cardSetAside, { ...held(card), aside: true }, audience);
  },
});

export function checkIsSketch({ kind }: Card): void {
  if (kind !== 'sketch') refuse('not-a-sketch', 'That card is not a sketch, and only sketches fade.');
}

class SketchLifeInput extends ReasonedCardInput {
  @RequiredField(days, 'Days from now; 0 fades it at once') days!: number;
}

export const setSketchLife = command({
  name: 'trump.set-sketch-life',
  summary: 'Rule how long a sketch still works',
  audit: 'correction',
  input: SketchLifeInput,
  sender: theGm,
  decide(input, context) {
    const { days, reason = null } = input;
    const card = cardInHand(context, input);
    checkIsSketch(card);
    context.emit(sketchCharged, { ...held(card), days, reason }, knownTo(context, card));
  },
});

import {
  activeCharacter,
  type Character,
  durationText,
  findHidden,
  gameTime,
  KnownOnlyToGm,
  refuse,
  type State,
} from '@ledger/rules';
import { sheetOf } from '../sheets/state.js';
import {
  type Card,
  cardName,
  cardsShowing,
  findCard,
  hasFaded,
  memoriesOf,
  type Picture,
  pictureOf,
  showsHidden,
} from './state.js';

export const REFUSALS = ['not-trump-capable', 'not-yet-memorized', 'own-trump', 'sketch-faded'] as const;

/** A Trump that a character can use now, from the hand or from memory. */
export interface Image extends Picture {
  readonly id: string;
  /** The card itself, unless memory serves. */
  readonly card?: Card;
}

const noSuchCard = ({ label }: Character) => `${label} holds no such Trump: it is gone, or was never theirs.`;

/** Refuses a Trump of a hidden NPC. A player gets the same refusal as for any missing card. */
class CardOfHidden extends KnownOnlyToGm {
  override readonly kind = 'against-the-rules';
  override readonly code = 'missing-card';

  constructor(state: State, holder: Character, card: Card) {
    super(
      'card',
      card.id,
      `${holder.label} cannot use ${cardName(state, card)}, who is still hidden. Use character.reveal first.`,
    );
    this.message = noSuchCard(holder);
  }
}

/**
 * A card that a character holds. Someone else's is refused as if it did not exist, and so is one that shows a hidden
 * NPC, unless the GM is `preparing` it.
 */
export function heldCard(state: State, holder: Character, id: string, preparing = false): Card {
  const card = findCard(state, id);
  if (card?.holder !== holder.id) refuse('missing-card', noSuchCard(holder));
  if (showsHidden(state, card) && !preparing) throw new CardOfHidden(state, holder, card);
  return card;
}

export function imageOf(state: State, user: Character, id: string): Image {
  const { capable, feats } = sheetOf(state, user.id);
  const memory = feats.includes('memory')
    ? memoriesOf(state, user.id).find((one) => one.card === id && !showsHidden(state, one))
    : undefined;
  const wait = (memory?.readyAt ?? 0) - gameTime(state);
  if (memory && capable && memory.readyAt <= gameTime(state)) return { id, ...pictureOf(memory) };
  if (memory && wait > 0 && findCard(state, id)?.holder !== user.id)
    refuse(
      'not-yet-memorized',
      `${user.label} needs ${durationText(wait)} more to use ${cardName(state, memory)} from memory.`,
    );
  const card = heldCard(state, user, id);
  if (hasFaded(state, card))
    refuse('sketch-faded', `${user.label} must first repair ${cardName(state, card)}, which has faded.`);
  if (!capable && card.kind !== 'for-unpowered')
    refuse(
      'not-trump-capable',
      `${user.label} is not Trump capable, and can use only a Trump for the unpowered.`,
    );
  return { id, ...pictureOf(card), card };
}

/** The id of a character's working Trump of someone: a memorised one first, then one set aside, then any. */
export function imageIdOf(state: State, character: string, subject: string): string | undefined {
  if (findHidden(state, subject)) return undefined;
  const recalls = sheetOf(state, character).feats.includes('memory');
  const recalled = memoriesOf(state, character).filter(
    ({ readyAt }) => recalls && readyAt <= gameTime(state),
  );
  const memory = recalled.find((one) => one.subject === subject);
  // Where a card and a memory share an id, the id means the memory.
  const held = cardsShowing(state, character, subject).filter(
    (one) => !hasFaded(state, one) && !recalled.some(({ card }) => card === one.id),
  );
  return memory?.card ?? (held.find(({ aside }) => aside) ?? held[0])?.id;
}

/** The person whom an image shows. It refuses a place, and the user's own Trump. */
export function personIn(state: State, user: Character, image: Image, to: string): Character {
  if (image.subject === null)
    refuse('not-a-person', `${image.place ?? ''} is a place. It takes a person to ${to}.`);
  if (image.subject === user.id) refuse('own-trump', `That is ${user.label}'s own Trump. Choose another.`);
  return activeCharacter(state, image.subject);
}

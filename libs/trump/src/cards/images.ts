import { refuse, type World } from '@ledger/rulebook';
import { activeCharacter, type Character, durationText, gameTime } from '@ledger/table';
import { sheetOf } from '../sheets/state.js';
import { type Card, cardsHeldBy, findCard, hasFaded, memoriesOf, type Picture, pictureOf } from './state.js';

/** A Trump that a character can use now, from the hand or from memory. */
export interface Image extends Picture {
  readonly id: string;
  /** The card itself, unless memory serves. */
  readonly card?: Card;
}

/** Another's card and one that does not exist read alike. */
export function heldCard(world: World, holder: Character, id: string): Card {
  const card = findCard(world, id);
  if (card?.holder === holder.id) return card;
  return refuse('missing-card', `${holder.name} does not hold a Trump "${id}".`);
}

export function imageOf(world: World, user: Character, id: string): Image {
  const { capable, feats } = sheetOf(world, user.id);
  const memory = feats.includes('memory')
    ? memoriesOf(world, user.id).find(({ card }) => card === id)
    : undefined;
  const wait = memory && memory.readyAt - gameTime(world);
  if (memory && capable && memory.readyAt <= gameTime(world)) return { id, ...pictureOf(memory) };
  if (wait !== undefined && wait > 0 && findCard(world, id)?.holder !== user.id)
    refuse('not-yet-memorized', `${user.name} needs ${durationText(wait)} more to use "${id}" from memory.`);
  const card = heldCard(world, user, id);
  if (hasFaded(world, card)) refuse('sketch-faded', `The sketch "${id}" has faded. It needs trump.repair.`);
  if (!capable && card.kind !== 'for-unpowered')
    refuse(
      'not-trump-capable',
      `${user.name} is not Trump capable, and can use only a Trump for the unpowered.`,
    );
  return { id, ...pictureOf(card), card };
}

/** Whether a character has a working Trump of someone, in hand or in mind. */
export function hasImageOf(world: World, character: string, subject: string): boolean {
  return imageIdOf(world, character, subject) !== undefined;
}

/** The handiest working Trump that a character has of someone. */
export function imageIdOf(world: World, character: string, subject: string): string | undefined {
  const recalls = sheetOf(world, character).feats.includes('memory');
  const memory = memoriesOf(world, character).find(
    (one) => recalls && one.subject === subject && one.readyAt <= gameTime(world),
  );
  const held = cardsHeldBy(world, character).filter(
    (one) => one.subject === subject && !hasFaded(world, one),
  );
  return memory?.card ?? (held.find(({ aside }) => aside) ?? held[0])?.id;
}

/** The other person whom an image shows. */
export function personIn(world: World, user: Character, image: Image, to: string): Character {
  if (image.subject === null)
    refuse('not-a-person', `"${image.id}" shows a place. It takes a person to ${to}.`);
  if (image.subject === user.id)
    refuse('own-trump', `"${image.id}" is ${user.name}'s own Trump. Choose another.`);
  return activeCharacter(world, image.subject);
}

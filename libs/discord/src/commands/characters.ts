import type { Character } from '@ledger/client';
import { refuse } from '../answer.js';
import type { Player } from '../ledger/player.js';
import { foldCase, simplify } from './names.js';
import { type Suggestion, textOption } from './slash-command.js';

export const characterOption = (description: string) =>
  ({ ...textOption('character', description), autocomplete: true }) as const;

/** Discord does not say whether a value was chosen or typed. An id is made from a name, so it is marked. */
const suggestedValue = ({ id }: Character) => `id:${id}`;

export const suggestCharacters = (characters: readonly Character[]): Suggestion[] =>
  characters.map((character) => ({ name: character.label, value: suggestedValue(character) }));

const either = (characters: readonly Character[]) =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(characters.map(({ label }) => label));

function findNamed(characters: readonly Character[], typed: string, fold: (name: string) => string) {
  const wanted = fold(typed);
  return characters.filter(({ name, label }) => wanted !== '' && [name, label].map(fold).includes(wanted));
}

/** A character by a chosen suggestion, or by name. Among namesakes, those that the player may act for come first. */
export function namedCharacter({ controlled, characters }: Player, typed: string): Character {
  const matches = [
    characters.filter((character) => suggestedValue(character) === typed),
    findNamed(characters, typed, foldCase),
    findNamed(characters, typed, simplify),
  ].find(({ length }) => length > 0);
  const theirs = matches?.filter((character) => controlled.includes(character));
  const [found, ...others] = (theirs?.length ? theirs : matches) ?? [];
  if (!found) refuse(`The table knows of nobody in play called ${typed}.`);
  if (others.length > 0)
    refuse(`${typed} could be ${either([found, ...others])}. Choose one of the suggestions in "character".`);
  return found;
}

/** The character that is named, or else the player's only one. A familiar does not count beside a player character. */
export function neededCharacter(player: Player, typed: string | undefined): Character {
  if (typed !== undefined) return namedCharacter(player, typed);
  const playerCharacters = player.own.filter(({ kind }) => kind === 'pc');
  const [only, ...others] = playerCharacters.length > 0 ? playerCharacters : player.own;
  if (!only) refuse('You play no character in this campaign. Name one in the option "character".');
  if (others.length > 0) refuse(`For ${either(player.own)}? Say which in the option "character".`);
  return only;
}

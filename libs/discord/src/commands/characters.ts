import type { Character } from '@ledger/client';
import { refuse } from '../answer.js';
import type { Player } from '../ledger/player.js';
import { formsOf, normalize } from './names.js';
import { type Suggestion, textOption } from './slash-command.js';

export const characterOption = (description: string) =>
  ({ ...textOption('character', description), autocomplete: true }) as const;

export const suggestCharacters = (characters: readonly Character[]): Suggestion[] =>
  characters.map(({ id, label }) => ({ name: label, value: id }));

function findIn(characters: readonly Character[], typed: string): Character | undefined {
  const wanted = normalize(typed);
  return (
    characters.find(({ label }) => normalize(label) === wanted) ??
    characters.find(({ name }) => formsOf(name).includes(wanted))
  );
}

/** A character by the id that a suggestion gave, or by name. Among namesakes the player's own comes first. */
export function namedCharacter({ own, characters }: Player, typed: string): Character {
  return (
    characters.find(({ id }) => id === typed) ??
    findIn(own, typed) ??
    findIn(characters, typed) ??
    refuse(`The table knows of nobody in play called ${typed}.`)
  );
}

/** The character that is named, or else the player's only one. A familiar does not count beside a player character. */
export function findCharacter(player: Player, typed: string | undefined): Character | undefined {
  if (typed !== undefined) return namedCharacter(player, typed);
  const playerCharacters = player.own.filter(({ kind }) => kind === 'pc');
  const candidates = playerCharacters.length > 0 ? playerCharacters : player.own;
  return candidates.length === 1 ? candidates[0] : undefined;
}

export function askWhich(characters: readonly Character[]): never {
  const labels = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    characters.map(({ label }) => label),
  );
  refuse(`For ${labels}? Say which in the option "character".`);
}

export function neededCharacter(player: Player, typed: string | undefined): Character {
  const found = findCharacter(player, typed);
  if (found) return found;
  if (player.own.length > 0) askWhich(player.own);
  refuse('You play no character in this campaign. Name one in the option "character".');
}

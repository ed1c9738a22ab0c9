import {
  campaign,
  characterId,
  type ChoiceContext,
  type Choices,
  type FieldType,
  type Keyed,
  lookup,
  perRequest,
  withChoices,
  withSuggestions,
  words,
} from '@ledger/rulebook';
import {
  allCharacters,
  type Character,
  controls,
  findCharacter,
  labelOf,
  presenceAudience,
} from '../state.js';

/** The characters that the viewer knows of: the party, then the NPCs, then the hidden ones. */
export const knownCharacters = perRequest((context) =>
  allCharacters(context.state)
    .filter((character) => context.sees(presenceAudience(character)))
    .sort((one, other) => Number(one.kind === 'npc') - Number(other.kind === 'npc')),
);

type Test = (character: Character, ...asked: Parameters<Choices>) => boolean;

const charactersWhere =
  (test: Test): Choices =>
  (context, input, field) =>
    knownCharacters(context)
      .filter((character) => test(character, context, input, field))
      .map((character) => ({ value: character.id, label: labelOf(context.state, character) }));

/** Anyone in play. A field called `character` or `characters` says who acts, so it takes only the sender's own. */
export const charactersInPlay = charactersWhere(
  ({ id, retired }, context, _input, field) =>
    !retired && (!['character', 'characters'].includes(field) || controls(context, id)),
);

export const characterWhere = (test: Test): FieldType => withChoices(characterId, charactersWhere(test));

const isNamed = ({ id }: Character, { character, characters }: Keyed<unknown>): boolean =>
  [character, characters].flat().includes(id);

/** A field that takes one of the characters in the input's `character` or `characters`. */
export const namedCharacter = characterWhere((character, _context, input) => isNamed(character, input));

/** A field of free text, which suggests what is on the sheets of the characters whom the input names. */
export const suggestedBySheets = (
  type: FieldType,
  names: (character: Character, context: ChoiceContext) => readonly string[],
): FieldType =>
  withSuggestions(type, (context, input) =>
    words(
      knownCharacters(context)
        .filter((character) => isNamed(character, input))
        .flatMap((character) => names(character, context)),
    ),
  );

/** Whether the sender is the one expected to act for a character: its player, or the GM if it has none. */
export function isResponsibleFor({ state, sender }: ChoiceContext, character: string | null): boolean {
  if (character === null) return false;
  const player = lookup(campaign.of(state).members, findCharacter(state, character)?.player ?? '');
  return player && !player.revoked ? player.id === sender.id : sender.role === 'gm';
}

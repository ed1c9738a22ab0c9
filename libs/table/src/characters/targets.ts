import {
  type Audience,
  badField,
  characterId,
  type CommandContext,
  EVERYONE,
  type FieldType,
  GM_ONLY,
  listOf,
  OptionalField,
  REQUIRED,
  type Sender,
  unusedIf,
} from '@ledger/rulebook';
import { type Character, checkControls, knownActiveCharacter } from '../state.js';

/** The most characters in one command. Each takes several events, and all must fit in one entry. */
export const MOST_AT_ONCE = 100;

export const characterIds = (one = characterId): FieldType =>
  listOf(one, { min: 1, max: MOST_AT_ONCE, unique: true });

/** The two fields of a command that is for one character or for several. `one` is the type of each id. */
export const CharacterField = (one = characterId): PropertyDecorator =>
  OptionalField(one, 'The character; or give characters');
export const CharactersField = (one = characterId): PropertyDecorator =>
  OptionalField(
    unusedIf(characterIds(one), ({ character }) => character !== undefined && 'has no use beside character'),
    'Several at once, in one entry: all of them or none',
  );

export interface Targets {
  readonly character?: string;
  readonly characters?: readonly string[];
}

/** The ids that the input names. Unlike {@link idsIn}, it does not refuse an input that names nobody. */
export const namedIn = ({ character, characters = [] }: Targets): readonly string[] =>
  character === undefined ? characters : [character];

export function idsIn(input: Targets): readonly string[] {
  const ids = namedIn(input);
  return ids.length > 0 ? ids : badField('character', REQUIRED);
}

/** The characters that the input names. None may have retired, and only the GM may name a hidden one. */
export const targetsOf = (input: Targets, context: CommandContext): Character[] =>
  idsIn(input).map((id) => knownActiveCharacter(context, id));

/** The GM, or a player who plays every one of them. */
export const controllerOfAll: Sender<Targets> = {
  role: 'player',
  check(input, context) {
    for (const id of namedIn(input)) checkControls(context, id);
  },
};

/** Who sees a roll that changes several sheets: whoever may read any of them, since that sheet shows the result. */
export function sharedAudience(targets: readonly Character[]): Audience {
  if (targets.some(({ kind }) => kind === 'pc')) return EVERYONE;
  const sheets = targets.filter(({ hidden }) => !hidden).map(({ id }) => id);
  return sheets.length > 0 ? { gm: true, sheets } : GM_ONLY;
}

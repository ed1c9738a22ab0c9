import {
  type Audience,
  audienceOfRecipients,
  badField,
  type CommandContext,
  EVERYONE,
  GM_ONLY,
  gmAndMember,
  oneOf,
  OptionalField,
  unusedIf,
} from '@ledger/rulebook';
import { type Character, characterOf, knownActiveCharacter, sheetAudience } from './state.js';

const VISIBILITIES = ['public', 'private', 'blind'] as const;
export type Visibility = (typeof VISIBILITIES)[number];

/** A whisper is private already. */
export const visibilityUnlessWhispered = unusedIf(
  oneOf(VISIBILITIES),
  ({ to, visibility }) => to !== undefined && visibility !== 'private' && 'has no use beside to',
);

export const WordsVisibilityField = OptionalField(
  visibilityUnlessWhispered,
  'private: the sender and the GM; blind: the GM only. Public by default',
);

interface Asked {
  readonly visibility: Visibility | undefined;
  readonly to: readonly string[] | undefined;
}

/** Who sees a roll or a note. If nothing is asked for, it goes with its character's sheet. */
export function chooseAudience(
  context: CommandContext,
  { visibility, to }: Asked,
  character?: Character,
): Audience {
  if (to && visibility === 'blind') badField('to', 'cannot be given for a blind roll; drop one');
  // Players would read the name of a hidden NPC, so this refuses one.
  if (character && (to ?? visibility === 'public')) characterOf(context.state, character.id);
  if (to) return audienceOfRecipients(context, to);
  if (visibility === undefined) return character ? sheetAudience(character) : EVERYONE;
  return { public: EVERYONE as Audience, private: gmAndMember(context.sender.id), blind: GM_ONLY }[
    visibility
  ];
}

/** Who sees a note or a custom event. Unlike a roll it is public by default, whichever character it names. */
export function audienceOfWords(
  context: CommandContext,
  { visibility, to }: Asked,
  character?: string,
): Audience {
  const named = character === undefined ? undefined : knownActiveCharacter(context, character);
  return chooseAudience(context, { visibility: visibility ?? (to ? undefined : 'public'), to }, named);
}

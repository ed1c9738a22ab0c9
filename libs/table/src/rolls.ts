import { isAddition } from '@ledger/dice';
import {
  badField,
  characterId,
  command,
  type CommandContext,
  DrawingInput,
  type FieldType,
  line,
  name,
  RecipientsField,
  REQUIRED,
  secretableFormula,
  Title,
  OptionalField,
  unusedIf,
} from '@ledger/rulebook';
import { typedFormula } from './amounts.js';
import { rollsFromChat } from './rule-changes.js';
import { type ChosenRoll, publicRolls, readLine } from './sheets/chat-rolls.js';
import { formulaStats, mayUseSheet } from './sheets/levels.js';
import { savedFormula, savedRollName, savedRollOf } from './sheets/saved-rolls.js';
import { knownActiveCharacter, type Character, controllerOf } from './state.js';
import { chooseAudience, type Visibility, visibilityUnlessWhispered } from './visibility.js';

/** An addition, such as `adv` or `+1d4`, is left for the command to check, which knows if a saved roll is named. */
const formulaOrAddition: FieldType = {
  ...secretableFormula,
  validateUnderRules: (value, context) =>
    isAddition(String(value)) ? undefined : secretableFormula.validateUnderRules?.(value, context),
};

const chatLine = unusedIf(
  {
    ...line(),
    validateUnderRules: (_, { rules }) => (rules.has(rollsFromChat) ? undefined : 'needs rules version 3'),
  },
  ({ formula, saved }) => (formula ?? saved) !== undefined && 'has no use beside formula or saved',
);

class RollInput extends DrawingInput {
  @OptionalField(
    formulaOrAddition,
    'Dice notation, as typed in Roll20, Foundry or Avrae; with a saved roll, adv, dis or a bonus',
  )
  formula?: string;
  @OptionalField(characterId, 'Who rolls') character?: string;
  @Title('Saved roll')
  @OptionalField(savedRollName, "The name of a roll on the character's sheet")
  saved?: string;
  @OptionalField(name, 'What the roll is for') label?: string;
  @Title('Whisper to')
  @RecipientsField('Only these members, the sender and the GM see it')
  to?: readonly string[];
  @OptionalField(
    visibilityUnlessWhispered,
    "private: the sender and the GM; blind: the GM only. By default public, but an NPC's roll goes with its sheet",
  )
  visibility?: Visibility;
  @Title('Line from a chat')
  @OptionalField(
    chatLine,
    "In place of formula and saved: dice, or a saved roll's name that adv, dis or a bonus may follow. By default it is for your own character",
  )
  line?: string;
}

/** The saved rolls that the sender may give in `saved`. A key that is shown its own rolls has only the public ones. */
function rollsForSaved(context: CommandContext, roller: Character): Character['rolls'] {
  if (!mayUseSheet(context, roller)) return {};
  return context.sender.seesOwnRolls ? publicRolls(roller) : roller.rolls;
}

function chooseRoll(
  { formula, saved, line, rolled }: RollInput,
  roller: Character | undefined,
  context: CommandContext,
): ChosenRoll {
  if (line !== undefined) return readLine(line, { named: roller, isEntered: rolled !== undefined }, context);
  const stats = roller && formulaStats(context, roller);
  if (saved === undefined)
    return { roller, typed: typedFormula(formula ?? badField('formula', REQUIRED), context, { stats }) };
  if (!roller) badField('character', 'is needed to find a saved roll');
  const roll = savedRollOf(context, { ...roller, rolls: rollsForSaved(context, roller) }, saved);
  return { roller, typed: savedFormula(roll, formula, roller, context), name: roll.name };
}

export const roll = command({
  name: 'dice.roll',
  summary: 'Roll dice',
  input: RollInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character, label, visibility, to } = input;
    const named = character === undefined ? undefined : knownActiveCharacter(context, character);
    const { roller, typed, name } = chooseRoll(input, named, context);
    if (visibility && typed.visibility && visibility !== typed.visibility) {
      badField(
        'visibility',
        `is ${visibility}, but the formula's prefix makes the roll ${typed.visibility}; drop one`,
      );
    }
    const audience = chooseAudience(context, { visibility: visibility ?? typed.visibility, to }, roller);
    context.dice('roll', typed.text, { stored: true }).roll({
      character: roller?.id,
      member: roller ? undefined : context.sender.id,
      label: [name, label, typed.comment].filter(Boolean).join(', ') || undefined,
      audience,
    });
  },
});

import { DIALECTS, type Formula, parseFormula, withAddition } from '@ledger/dice';
import {
  aside,
  type Audience,
  CharacterId,
  command,
  type CommandContext,
  diceDialectOf,
  flag,
  formulaInField,
  OptionalField,
  Title,
  gmAndPlayersOf,
  lookup,
  notationIn,
  orNull,
  put,
  refuse,
  RequiredField,
  secretableFormula,
  secretPrefixes,
  type ViewContext,
  without,
} from '@ledger/rulebook';
import { z } from 'zod';
import { typedFormula } from '../amounts.js';
import { suggestedBySheets } from '../characters/choices.js';
import { reasoned } from '../characters/events.js';
import { ReasonedInput } from '../characters/inputs.js';
import {
  changeCharacter,
  type Character,
  controllerOf,
  knownActiveCharacter,
  SavedRoll,
  sheetAudience,
  table,
} from '../state.js';
import { byKey, chooseKey, claimKey, keyedName, namesIn } from './keys.js';
import { formulaStats } from './levels.js';

export const REFUSALS = ['too-many-rolls', 'unknown-roll'] as const;

const MAX_SAVED_ROLLS = 100;

export const rollSaved = table.event({
  type: 'character.roll-saved',
  summary: 'A formula is kept on a sheet under a name. null takes it off',
  shape: z.strictObject({
    ...reasoned,
    roll: z.string().describe('Its key on the sheet'),
    name: z.string(),
    formula: z.string().nullable(),
    dialect: z.enum(DIALECTS),
    secret: SavedRoll.shape.secret,
  }),
  addedFields: { secret: { by: secretPrefixes } },
  minor: true,
  text: ({ character, name, formula, reason }, names) =>
    `${names.character(character)} ${formula === null ? `no longer keeps a roll for ${name}` : `keeps ${formula} as the roll for ${name}`}${aside(reason)}`,
  evolve: (state, { character, roll, name, formula, dialect, secret }) =>
    changeCharacter(state, character, ({ rolls }) => ({
      rolls:
        formula === null
          ? without(rolls, roll)
          : put(rolls, roll, { name, formula, dialect, ...(secret && { secret }) }),
    })),
});

export const secretRollsCopied = table.event({
  type: 'character.secret-rolls-copied',
  summary: 'Copies of a character get its saved rolls that have a secret prefix',
  shape: z.strictObject({ characters: z.array(CharacterId), rolls: z.record(z.string(), SavedRoll) }),
  minor: true,
  text: ({ rolls }) => `The secret rolls for ${namesIn(rolls)} are copied too`,
  evolve: (state, { characters, rolls: copied }) =>
    characters.reduce(
      (sofar, character) =>
        changeCharacter(sofar, character, ({ rolls }) => ({ rolls: { ...rolls, ...copied } })),
      state,
    ),
});

export const audienceOfRoll = (who: Character, secret: true | undefined): Audience =>
  secret ? gmAndPlayersOf(who.id) : sheetAudience(who);

export const savedRollsShown = (character: Character, context: ViewContext): [string, SavedRoll][] =>
  byKey(character.rolls).filter(([, { secret }]) => context.sees(audienceOfRoll(character, secret)));

/** The input field for the name of a roll that a sheet has. */
export const savedRollName = suggestedBySheets(keyedName, (who, context) =>
  savedRollsShown(who, context).map(([, { name }]) => name),
);

export function savedRollOf(context: CommandContext, { label, rolls }: Character, typed: string): SavedRoll {
  return (
    lookup(rolls, chooseKey(context, rolls, typed)) ??
    refuse(
      'unknown-roll',
      `${label} has no saved roll called ${typed}. The sheet has ${namesIn(rolls) || 'none yet'}.`,
    )
  );
}

/** Parses a saved roll with the character's current stats, and applies any one-off addition. */
export function savedFormula(
  { formula, dialect }: SavedRoll,
  addition: string | undefined,
  roller: Character,
  { rules, state }: CommandContext,
  field?: string,
): Formula {
  const stats = formulaStats({ rules }, roller);
  const saved = formulaInField(field ?? 'saved', () =>
    parseFormula(formula, notationIn({ rules, state, dialect }, stats)),
  );
  if (addition === undefined) return saved;
  return formulaInField(field ?? 'formula', () =>
    withAddition(saved, addition, notationIn({ rules, state }, stats)),
  );
}

class SaveInput extends ReasonedInput {
  @RequiredField(keyedName, 'What it is for, such as Long sword; any spelling finds it') name!: string;
  @RequiredField(
    orNull(secretableFormula),
    'The dice, which may name stats, as in 1d20+@str; null removes the roll',
  )
  formula!: string | null;
  @Title('Only if it is new')
  @OptionalField(flag, 'Refuses to replace a roll of that name')
  create?: boolean;
}

export const saveRoll = command({
  name: 'character.save-roll',
  summary: 'Keep a formula on a sheet, to roll with one tap',
  audit: 'sheet',
  input: SaveInput,
  sender: controllerOf('character'),
  retractable: true,
  decide({ character, name: typed, formula, create, reason = null }, context) {
    const who = knownActiveCharacter(context, character);
    const roll =
      create && formula !== null
        ? claimKey(who.label, who.rolls, typed)
        : chooseKey(context, who.rolls, typed);
    const was = formula === null ? savedRollOf(context, who, typed) : lookup(who.rolls, roll);
    const isSecret =
      formula !== null &&
      typedFormula(formula, context, { stats: formulaStats(context, who) }).visibility !== undefined;
    if (!was && Object.keys(who.rolls).length >= MAX_SAVED_ROLLS)
      refuse('too-many-rolls', `${who.label} has ${MAX_SAVED_ROLLS} saved rolls. Remove one first.`);
    const saved = { character, roll, name: was?.name ?? typed, dialect: diceDialectOf(context.state) };
    const secret =
      formula === null ? was?.secret : (isSecret && context.rules.has(secretPrefixes)) || undefined;
    // When a secret roll replaces an open one, the sheet's readers are told that the open one is gone.
    if (secret && was && !was.secret)
      context.emit(rollSaved, { ...saved, formula: null, reason: null }, sheetAudience(who));
    context.emit(rollSaved, { ...saved, formula, secret, reason }, audienceOfRoll(who, secret));
  },
});

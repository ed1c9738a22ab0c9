import {
  activeMember,
  aside,
  type Audience,
  badField,
  CharacterId,
  characterId,
  command,
  CommandInput,
  counted,
  type Data,
  event,
  EVERYONE,
  type FieldType,
  flag,
  GM_ONLY,
  Id,
  idIn,
  type Input,
  line,
  listOf,
  name,
  type Names,
  nested,
  oneOf,
  OptionalField,
  prose,
  refuse,
  RequiredField,
  seq,
  slice,
  type State,
  theGm,
  whole,
} from '@ledger/rulebook';
import { z } from 'zod';
import { characterOf } from '../state.js';

export const REFUSALS = ['import-interrupted'] as const;

export const TOOLS = { roll20: 'Roll20', foundry: 'Foundry' } as const;
export type Tool = keyof typeof TOOLS;
const Tool = z.enum(['roll20', 'foundry']);

export const PAST_ROLL_LIMITS = {
  inEntry: 500,
  dice: 1000,
  face: 1_000_000_000,
  messageId: 64,
  /** The start of 2200, in milliseconds since 1970. */
  time: 7_258_118_400_000,
} as const;

/** Stands for a Fate die in a list of sides. */
export const FATE = 0;

interface ImportsState {
  /** The last event of the newest entry that imported rolls. */
  readonly last: number | null;
  /** How many rolls that entry said were to come. */
  readonly toCome: number;
}

/** The progress of an import. The rolls are not in the state: an importer finds the earlier ones in the events. */
export const imports = slice<ImportsState>('imports', { last: null, toCome: 0 });

export const RollImported = z.strictObject({
  tool: Tool,
  message: z.string().describe('The id of the chat message that held it'),
  time: z.iso.datetime().nullable().describe('When it was rolled, if the log says'),
  speaker: z.string().nullable().describe('The name that it was rolled under, if the log says'),
  character: CharacterId.optional(),
  member: Id.optional().describe('Who rolled, if it was for no character'),
  label: z.string().optional(),
  formula: z.string(),
  faces: z.array(z.int()),
  dice: z.array(z.strictObject({ sides: z.union([z.int(), z.literal('F')]), kept: z.boolean() })),
  total: z.number().nullable(),
});

type RollImported = Data<typeof RollImported>;

/** "Corwin (as Tobin R.) rolled 1d20 for Stealth in Foundry". */
export function describeRoll(roll: RollImported, verb: string, names: Names): string {
  const { tool, speaker, character, member, label, formula } = roll;
  const known = character ? names.character(character) : member && names.member(member);
  const roller = known ? known + aside(speaker !== known && speaker ? `as ${speaker}` : null) : speaker;
  return `${roller ?? 'Someone'} ${verb} ${formula}${label ? ` for ${label}` : ''} in ${TOOLS[tool]}`;
}

export const rollImported = event({
  type: 'roll.imported',
  summary: 'A roll that was made in another tool, as its log gives it. Nothing vouches for its faces',
  shape: RollImported,
  minor: true,
  imported: true,
  text(roll, names) {
    const when = roll.time === null ? '' : ` on ${roll.time.slice(0, 10)}`;
    return `${describeRoll(roll, 'rolled', names)}${when}: ${roll.total ?? roll.faces.join(', ')}`;
  },
});

export const logImported = imports.event({
  type: 'log.imported',
  summary: 'Past rolls are brought in from another tool. It ends the first entry of an import',
  shape: z.strictObject({
    tool: Tool,
    rolls: z.int().describe('In this entry'),
    toCome: z.int().describe('In the entries that continue it'),
  }),
  text: ({ tool, rolls, toCome }) =>
    toCome > 0
      ? `An import of ${rolls + toCome} past rolls from ${TOOLS[tool]} begins`
      : `${counted(rolls, 'past roll is', 'past rolls are')} brought in from ${TOOLS[tool]}`,
  evolve: (_, { toCome }, { seq }) => ({ last: seq, toCome }),
});

export const logContinued = imports.event({
  type: 'log.continued',
  summary: 'An import of past rolls goes on. It ends each entry of an import but the first',
  shape: z.strictObject({ rolls: z.int(), toCome: z.int() }),
  minor: true,
  imported: true,
  text: ({ rolls, toCome }) => `The import goes on with ${counted(rolls, 'roll')}, and ${toCome} to come`,
  evolve: (_, { toCome }, { seq }) => ({ last: seq, toCome }),
});

const anyNumber: FieldType = {
  schema: () => ({ type: 'number' }),
  clean: (value) => (value === 0 ? 0 : value), // -0 would not survive being stored
  validate: (value) => (Number.isFinite(value) ? undefined : 'must be a number'),
};

const { dice, face, inEntry, messageId, time } = PAST_ROLL_LIMITS;
const forEachDie = (item: FieldType, min = 1) => listOf(item, { min, max: dice });

class PastRollInput {
  @RequiredField(line(messageId), 'The id of its chat message') message!: string;
  @OptionalField(whole(0, time), 'Milliseconds since 1970') time?: number;
  @OptionalField(name, 'The name that it was rolled under') speaker?: string;
  @OptionalField(characterId, 'The character whom the speaker stands for') character?: string;
  @OptionalField(idIn('members'), 'The member whom the speaker stands for') member?: string;
  @OptionalField(name, 'What it was for') label?: string;
  @RequiredField(prose, "In the tool's own notation") formula!: string;
  @RequiredField(forEachDie(whole(-face, face)), 'What each die showed') faces!: readonly number[];
  @RequiredField(forEachDie(whole(FATE, face)), "Each die's sides; 0 for Fate") sides!: readonly number[];
  @OptionalField(forEachDie(whole(0, dice), 0), 'Which dice did not count') dropped?: readonly number[];
  @OptionalField(anyNumber, 'As the tool gave it') total?: number;
  @OptionalField(flag, 'For the GM alone') secret?: boolean;
}
export type PastRoll = Input<PastRollInput>;

export class RollsInput extends CommandInput {
  @RequiredField(oneOf(Object.keys(TOOLS)), 'Where they were rolled') tool!: Tool;
  @RequiredField(listOf(nested(PastRollInput), { min: 1, max: inEntry }), 'Oldest first')
  rolls!: readonly PastRoll[];
}

class ImportRollsInput extends RollsInput {
  @OptionalField(seq(0), 'How many rolls later entries will bring') toCome?: number;
  @OptionalField(flag, 'These are the next of the rolls that were to come') continues?: boolean;
  @OptionalField(seq(), 'The first of the undone entries whose rolls these take the place of')
  replaces?: number;
}

export function toEventData(tool: Tool, roll: PastRoll, state: State): RollImported {
  const { message, speaker = null, character, member, label, formula, faces, total = null } = roll;
  if (roll.sides.length !== faces.length) badField('rolls', 'must give the sides of every face');
  if (character !== undefined) characterOf(state, character);
  if (member !== undefined) activeMember(state, member);
  const dropped = new Set(roll.dropped);
  const dice = roll.sides.map((sides, index) => ({
    sides: sides === FATE ? ('F' as const) : sides,
    kept: !dropped.has(index),
  }));
  // eslint-disable-next-line no-restricted-globals -- It spells out the log's time, and reads no clock.
  const time = roll.time === undefined ? null : new Date(roll.time).toISOString();
  return { tool, message, time, speaker, character, member, label, formula, faces, dice, total };
}

export const audienceOfRoll = ({ secret }: PastRoll): Audience => (secret ? GM_ONLY : EVERYONE);

export function refuseAsInterrupted(): never {
  const cause = 'Rolls were imported or undone by someone else while this import was under way';
  return refuse('import-interrupted', `${cause}. Send the file again to add what is missing.`);
}

export const importRolls = command({
  name: 'log.import',
  summary: "Record rolls from another tool's chat log",
  input: ImportRollsInput,
  sender: theGm,
  internal: true,
  decide({ tool, rolls, toCome = 0, continues, replaces }, context) {
    // So a redo of those entries is blocked by this one, and does not double their rolls.
    if (replaces !== undefined && (imports.of(context.state).last ?? 0) >= replaces) refuseAsInterrupted();
    // Each entry depends on the one before, so undoing the first with `cascade` undoes the whole import.
    if (continues && imports.of(context.state).toCome !== rolls.length + toCome) {
      refuseAsInterrupted();
    }
    for (const roll of rolls)
      context.emit(rollImported, toEventData(tool, roll, context.state), audienceOfRoll(roll));
    const progress = { rolls: rolls.length, toCome };
    if (continues) context.emit(logContinued, progress);
    else context.emit(logImported, { tool, ...progress });
  },
});

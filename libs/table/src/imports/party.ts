import {
  badField,
  command,
  type CommandContext,
  CommandInput,
  idIn,
  type Input,
  type Keyed,
  listOf,
  mapOf,
  name,
  nested,
  newId,
  oneOf,
  OptionalField,
  RequiredField,
  type State,
  theGm,
  whole,
} from '@ledger/rulebook';
import { checkCanPlay, checkRoomFor } from '../characters/commands.js';
import { characterAmended, characterCreated, characterNumbered } from '../characters/events.js';
import { checkNotHiddenId } from '../characters/hidden.js';
import { MAX_HIT_POINTS, MAX_XP } from '../characters/inputs.js';
import { MAX_AMOUNT } from '../resources/commands.js';
import { resourceSet } from '../resources/events.js';
import { byKey, keyedName, keyFor } from '../sheets/keys.js';
import { stats } from '../sheets/stats.js';
import { type Character, CHARACTER_KINDS, findCharacter, sheetAudience, table } from '../state.js';

/** The least and the most that each number of an imported character may be. */
export const IMPORTED_NUMBERS = {
  max: [1, MAX_HIT_POINTS],
  current: [-MAX_HIT_POINTS, MAX_HIT_POINTS],
  temporary: [0, MAX_HIT_POINTS],
  xp: [0, MAX_XP],
  level: [1, 1000],
  stat: [-1_000_000, 1_000_000],
  resource: [0, MAX_AMOUNT],
} as const;

/** Every character takes at least two of an entry's thousand events. */
const MOST_CHARACTERS = 500;
export const MOST_COINS = 6;

/** Numbers, wounds and coins. An NPC always takes this many, or their count would tell who is hurt or rich. */
const SEALED_FOR_AN_NPC = 2 + MOST_COINS;

const number = (which: keyof typeof IMPORTED_NUMBERS) =>
  whole(IMPORTED_NUMBERS[which][0], IMPORTED_NUMBERS[which][1]);

class ImportedCharacterInput {
  @RequiredField(name, "The character's name") name!: string;
  @RequiredField(oneOf(CHARACTER_KINDS), "An npc's numbers are the GM's") kind!: Character['kind'];
  @OptionalField(idIn('members'), 'The member who plays them') player?: string;
  @OptionalField(number('max'), 'Maximum hit points') hitPoints?: number;
  @OptionalField(number('current'), 'The maximum by default') currentHitPoints?: number;
  @OptionalField(number('temporary'), '0 by default') temporaryHitPoints?: number;
  @OptionalField(number('xp'), '0 by default') xp?: number;
  @OptionalField(number('level'), '1 by default') level?: number;
  @OptionalField(stats, 'Such as dex') stats?: Keyed<number>;
  @OptionalField(mapOf(keyedName, number('resource'), { max: MOST_COINS }), 'Coins, such as gp')
  resources?: Keyed<number>;
}
export type ImportedCharacter = Input<ImportedCharacterInput>;

class ImportPartyInput extends CommandInput {
  @RequiredField(listOf(nested(ImportedCharacterInput), { min: 1, max: MOST_CHARACTERS }), 'In order')
  characters!: readonly ImportedCharacter[];
}

/** How many characters have a name, hidden ones too. */
export function countNamed(state: State, name: string): number {
  const { characters, hidden } = table.of(state);
  return [characters, hidden].flatMap((some) => some.where('name', name.toLowerCase())).length;
}

function woundsOf({
  hitPoints = 0,
  currentHitPoints = hitPoints,
  temporaryHitPoints = 0,
}: ImportedCharacter) {
  const changes = { current: currentHitPoints - hitPoints, temporary: temporaryHitPoints };
  return Object.entries(changes).filter(([, by]) => by !== 0);
}

/** How many events a character takes. */
export function eventsToImport(imported: ImportedCharacter): number {
  const { kind, resources = {} } = imported;
  if (kind === 'npc') return 1 + SEALED_FOR_AN_NPC;
  return 2 + Number(woundsOf(imported).length > 0) + Object.keys(resources).length;
}

function bringIn(imported: ImportedCharacter, seq: number, context: CommandContext): void {
  const { name, kind, player = null, hitPoints = null, xp = 0, level = 1, stats, resources = {} } = imported;
  const wounds = woundsOf(imported);
  if (wounds.some(([which, by]) => hitPoints === null || (which === 'current' && by > 0)))
    badField('characters', `gives ${name} hit points above their maximum`);
  checkCanPlay(context.state, player);
  const character = newId('character', { name }, seq, (id) => !!findCharacter(context.state, id));
  checkNotHiddenId(context.state, character);
  const audience = sheetAudience({ id: character, kind });
  const reasoned = { character, reason: 'imported' };

  context.emit(characterCreated, { character, name, kind, player });
  let last = context.emit(characterNumbered, { character, hitPoints, xp, level, stats }, audience);
  if (wounds.length > 0)
    last = context.emit(characterAmended, { ...reasoned, changes: Object.fromEntries(wounds) }, audience);
  for (const [coin, change] of byKey(resources)) {
    const resource = { resource: keyFor(coin), name: coin, change, max: null, refills: null };
    last = context.emit(resourceSet, { ...reasoned, ...resource }, audience);
  }
  if (kind === 'npc') context.pad(seq + SEALED_FOR_AN_NPC - last, audience);
}

export const importParty = command({
  name: 'party.import',
  summary: 'Bring in characters from a spreadsheet or another tool, with their sheets',
  audit: 'sheet',
  input: ImportPartyInput,
  sender: theGm,
  internal: true,
  decide({ characters }, context) {
    checkRoomFor(context.state, characters.length);
    let { seq } = context;
    for (const imported of characters) {
      bringIn(imported, seq, context);
      seq += eventsToImport(imported);
    }
  },
});

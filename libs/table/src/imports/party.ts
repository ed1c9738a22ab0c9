import {
  badField,
  command,
  type CommandContext,
  CommandInput,
  flag,
  GM_ONLY,
  id,
  idIn,
  type Input,
  type Keyed,
  listOf,
  name,
  nested,
  newId,
  oneOf,
  OptionalField,
  passage,
  refuse,
  RequiredField,
  slugOf,
  type State,
  theGm,
  whole,
} from '@ledger/rulebook';
import { agreesBeyondSlug } from '../characters/labels.js';
import { isTaken, newOpaqueId } from '../characters/aliases.js';
import { checkCanPlay, checkRoomFor } from '../characters/commands.js';
import { characterAmended, characterCreated, characterNumbered } from '../characters/events.js';
import { characterPrepared, checkNotHiddenId } from '../characters/hidden.js';
import { MAX_HIT_POINTS, MAX_XP } from '../characters/inputs.js';
import { MAX_AMOUNT } from '../resources/limits.js';
import { resourceSet } from '../resources/events.js';
import { wordsAndThings } from '../rule-changes.js';
import { textFields } from '../sheets/fields.js';
import { keyFor } from '../sheets/keys.js';
import { stats } from '../sheets/stats.js';
import { type Character, CHARACTER_KINDS, findAnyCharacter, sheetAudience, table } from '../state.js';
import { bringItems, EVENTS_FOR_ITEMS, type ImportedItem, importedItems } from './items.js';
import {
  type ImportedResources,
  importedResources,
  listCoins,
  MOST_COINS,
  pickLimited,
} from './resources.js';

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

/** The most characters in one entry. Each takes at least two of an entry's 1,000 events. */
const MOST_CHARACTERS = 500;

/**
 * How many sealed events an imported NPC gets, for numbers, wounds, coins and items. It is always the same, so that the
 * count does not show who is hurt or rich.
 */
const sealedForAnNpc = ({ rules }: CommandContext) =>
  2 + MOST_COINS + (rules.has(wordsAndThings) ? EVENTS_FOR_ITEMS : 0);

const number = (which: keyof typeof IMPORTED_NUMBERS) =>
  whole(IMPORTED_NUMBERS[which][0], IMPORTED_NUMBERS[which][1]);

class ImportedCharacterInput {
  @RequiredField(name, "The character's name") name!: string;
  @RequiredField(oneOf(CHARACTER_KINDS), "An npc's numbers are the GM's") kind!: Character['kind'];
  @OptionalField(flag, 'An npc that the players learn nothing of until character.reveal') hidden?: boolean;
  @OptionalField(name, 'For a hidden one of several, the name that it will be revealed under')
  plainName?: string;
  @OptionalField(idIn('members'), 'The member who plays them') player?: string;
  @OptionalField(number('max'), 'Maximum hit points') hitPoints?: number;
  @OptionalField(number('current'), 'The maximum by default') currentHitPoints?: number;
  @OptionalField(number('temporary'), '0 by default') temporaryHitPoints?: number;
  @OptionalField(number('xp'), '0 by default') xp?: number;
  @OptionalField(number('level'), '1 by default') level?: number;
  @OptionalField(stats, 'Such as dex') stats?: Keyed<number>;
  @OptionalField(importedResources, 'Coins, such as gp, and what has a maximum, such as spell slots')
  resources?: ImportedResources;
  @OptionalField(textFields(passage), 'Text, such as the class') fields?: Keyed<string>;
  @OptionalField(importedItems, 'Their gear') items?: readonly ImportedItem[];
}
export type ImportedCharacter = Input<ImportedCharacterInput>;

class ImportPartyInput extends CommandInput {
  @RequiredField(listOf(nested(ImportedCharacterInput), { min: 1, max: MOST_CHARACTERS }), 'In order')
  characters!: readonly ImportedCharacter[];
  @OptionalField(id, 'In an import of several entries, a character whom the one before made')
  follows?: string;
}

/** How many characters have a name, hidden ones too, or were hidden under it. */
export function countNamed(state: State, name: string): number {
  const { characters, hidden } = table.of(state);
  const named = [characters, hidden].flatMap((some) => [
    ...some.where('name', name.toLowerCase()),
    ...some.where('alias', slugOf(name) ?? '').filter((one) => agreesBeyondSlug(name, one.name)),
  ]);
  return new Set(named).size;
}

function woundsOf(imported: ImportedCharacter) {
  const { hitPoints = 0, currentHitPoints = hitPoints, temporaryHitPoints = 0 } = imported;
  const changes = { current: currentHitPoints - hitPoints, temporary: temporaryHitPoints };
  return Object.entries(changes).filter(([, by]) => by !== 0);
}

const NUMBERED = /^(.*\S) (?:#?(\d+)|\((\d+)\))$/;

function findNumbering(name: string) {
  const [, plain = name, bare, bracketed] = NUMBERED.exec(name) ?? [];
  return { plain, number: Number(bare ?? bracketed ?? 1) };
}

/** Gives the hidden "Goblin 4" the plain name "Goblin", if the import has a Goblin 3 or 5. Agent 47 and Agent 86 keep their names. */
export function addPlainNames(all: readonly ImportedCharacter[]): ImportedCharacter[] {
  const numbered = all.map((one) => ({ one, ...findNumbering(one.name) }));
  const present = new Set(numbered.map(({ plain, number }) => `${number} ${plain}`));
  return numbered.map(({ one, plain, number }) => {
    const hasNeighbour = [number - 1, number + 1].some((next) => present.has(`${next} ${plain}`));
    return one.hidden && plain !== one.name && hasNeighbour ? { ...one, plainName: plain } : one;
  });
}

/** Emits a character's first event, and returns their id. */
function introduce(
  { name, kind, player, hidden = false, plainName }: ImportedCharacter,
  seq: number,
  context: CommandContext,
): string {
  if (hidden && (kind === 'pc' || player !== undefined))
    badField('characters', `hides ${name}, who is not an NPC that the GM plays`);
  const slug = newId('character', { name }, seq, (id) => isTaken(context.state, id, hidden));
  checkNotHiddenId(context.state, slug);
  if (!hidden) {
    context.emit(characterCreated, { character: slug, name, kind, player: player ?? null });
    return slug;
  }
  const character = newOpaqueId(context);
  context.emit(characterPrepared, { character, name, alias: slug, plainName }, GM_ONLY);
  return character;
}

function bringIn(imported: ImportedCharacter, context: CommandContext) {
  const nextSeq = () => context.seq + context.events.length;
  const seq = nextSeq();
  const { fields, items } = imported;
  const { name, kind, player = null, hitPoints = null, xp = 0, level = 1, stats, resources } = imported;
  const wounds = woundsOf(imported);
  if (wounds.some(([which, by]) => hitPoints === null || (which === 'current' && by > 0)))
    badField('characters', `gives ${name} hit points above their maximum`);
  checkCanPlay(context.state, player);
  const character = introduce(imported, seq, context);
  const audience = sheetAudience({ id: character, kind });
  const reasoned = { character, reason: 'imported' };

  const numbers = { character, hitPoints, xp, level, stats, resources: pickLimited(resources), fields };
  context.emit(characterNumbered, numbers, audience);
  if (wounds.length > 0)
    context.emit(characterAmended, { ...reasoned, changes: Object.fromEntries(wounds) }, audience);
  for (const [coin, change] of listCoins(resources)) {
    const resource = { resource: keyFor(coin), name: coin, change, max: null, refills: null };
    context.emit(resourceSet, { ...reasoned, ...resource }, audience);
  }
  if (items) bringItems(context, { id: character, kind }, items);
  if (kind === 'npc') context.pad(seq + 1 + sealedForAnNpc(context) - nextSeq(), audience);
}

export const importParty = command({
  name: 'party.import',
  summary: 'Bring in characters from a spreadsheet or another tool, with their sheets',
  audit: 'sheet',
  input: ImportPartyInput,
  sender: theGm,
  internal: true,
  decide({ characters, follows }, context) {
    // Each entry depends on the one before, so undoing the first with `cascade` undoes the whole import.
    if (follows !== undefined && !findAnyCharacter(context.state, follows))
      refuse(
        'import-interrupted',
        'The start of this import was undone while it was under way. Send the file again.',
      );
    checkRoomFor(context.state, characters.length);
    for (const imported of characters) bringIn(imported, context);
  },
});

import { type Formula, isAddition } from '@ledger/dice';
import {
  badField,
  type CommandContext,
  type Keyed,
  listed,
  lookup,
  Refusal,
  TEXT_LIMITS,
} from '@ledger/rulebook';
import { typedFormula } from '../amounts.js';
import { type Character, charactersOf, type SavedRoll } from '../state.js';
import { keyFinder } from './keys.js';
import { formulaStats, mayUseSheet } from './levels.js';
import { savedFormula } from './saved-rolls.js';

// A chat has one line for a roll. It holds dice, or the name of a saved roll that an addition may follow.

const FIELD = 'line';
const CHAT_PREFIX = /^[/!／！]\p{L}+\s/u;
const SPACES_AND_SIGNS = /[\s+＋−\p{Pd}]+|$/gu;

export interface ChosenRoll {
  readonly roller: Character | undefined;
  readonly typed: Formula;
  /** That of the saved roll, if it is one. */
  readonly name?: string;
}

interface Sheet {
  readonly roller: Character;
  readonly findKey: (typed: string) => string | undefined;
}

interface Found {
  readonly typedName: string;
  readonly roller: Character;
  readonly roll: SavedRoll;
  readonly addition: string | undefined;
  readonly comment: string | undefined;
}

export const publicRolls = ({ rolls }: Character): Character['rolls'] =>
  Object.fromEntries(Object.entries(rolls).filter(([, { secret }]) => !secret));

/** For a key that is shown its own rolls, other people's secret rolls are not there. */
const rollsForLine = ({ sender }: CommandContext, who: Character): Character['rolls'] =>
  sender.seesOwnRolls && who.player !== sender.id ? publicRolls(who) : who.rolls;

/** The saved roll of one name, and what follows that name. */
function findNamed(sheets: readonly Sheet[], name: string, rest: string): Found | undefined {
  const [found, ...others] = sheets.flatMap(({ roller, findKey }) => {
    const key = findKey(name);
    const roll = key === undefined ? undefined : lookup(roller.rolls, key);
    return roll ? { roller, roll } : [];
  });
  if (!found) return undefined;
  if (others.length > 0) {
    const labels = [found, ...others].map(({ roller }) => roller.label);
    badField('character', `is needed, since ${listed(labels)} each have that saved roll`);
  }
  const isComment = rest.startsWith('#');
  return {
    ...found,
    typedName: name,
    addition: (!isComment && rest) || undefined,
    comment: (isComment && rest.slice(1).trim()) || undefined,
  };
}

const squeezed = (name: string) => name.normalize('NFKC').replace(/\s/g, '').toLowerCase();

/**
 * The saved roll whose name a text starts with. The longest name wins, so `Axe +1` is not `Axe` with a bonus if a sheet
 * has both. But `Attack-2` is refused beside `Attack` and `Attack 2`.
 */
function findSavedRoll(
  rollers: readonly Character[],
  text: string,
  context: CommandContext,
): Found | undefined {
  const sheets = rollers.map((roller) => ({ roller, findKey: keyFinder(rollsForLine(context, roller)) }));
  const ends = [...text.matchAll(SPACES_AND_SIGNS)].map(({ index }) => index);
  let longest: Found | undefined;
  for (const end of ends.filter((place) => place <= TEXT_LIMITS.name).reverse()) {
    const found = findNamed(sheets, text.slice(0, end), text.slice(end).trim());
    if (!found || found.roll === longest?.roll) continue;
    const isWhole = found.addition === undefined || isAddition(found.addition);
    if (longest) {
      if (isWhole)
        badField(
          FIELD,
          `could be "${longest.roll.name}", or "${found.roll.name}" with ${found.addition ?? 'a remark'}`,
        );
      break;
    }
    if (!isWhole)
      badField(
        FIELD,
        `names no saved roll. There is "${found.typedName}", but only adv, dis or a bonus may follow it`,
      );
    longest = found;
    if (squeezed(found.typedName) === squeezed(found.roll.name)) break;
  }
  return longest;
}

/** A key that is shown its own rolls may roll its member's secret ones, but no refusal may quote their formula. */
function secretFormula(
  { roller, roll, addition }: Found,
  context: CommandContext,
  isEntered: boolean,
): Formula {
  if (isEntered) badField('rolled', 'cannot be given for a secret saved roll with this key');
  try {
    return savedFormula(roll, addition, roller, context, FIELD);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return badField(
      FIELD,
      "names a secret roll that cannot be rolled like that. Roll it on the campaign's page to learn why",
    );
  }
}

/** Words that are not dice were most likely meant for a name. */
function readDice(line: string, stats: Keyed<number> | undefined, context: CommandContext): Formula {
  try {
    return typedFormula(line, context, { field: FIELD, stats });
  } catch (error) {
    const [fault] = (error instanceof Refusal && error.particulars.errors) || [];
    if (!fault || !/^\p{L}{3}/u.test(line.replace(CHAT_PREFIX, ''))) throw error;
    return badField(FIELD, `names no saved roll, and ${fault.message}`);
  }
}

/** The only one of some characters. A familiar does not count beside a player character. */
function findOnly(characters: readonly Character[]): Character | undefined {
  const playerCharacters = characters.filter(({ kind }) => kind === 'pc');
  const [only, ...others] = playerCharacters.length > 0 ? playerCharacters : characters;
  return others.length === 0 ? only : undefined;
}

/** Reads a line for the character who is named, or else for those that the sender plays. */
export function readLine(
  line: string,
  { named, isEntered }: { readonly named: Character | undefined; readonly isEntered: boolean },
  context: CommandContext,
): ChosenRoll {
  const { state, sender } = context;
  const rollers = named
    ? [named]
    : charactersOf(state).filter(({ player, retired }) => player === sender.id && !retired);
  const usable = rollers.filter((who) => mayUseSheet(context, who));
  const [prefix = ''] = CHAT_PREFIX.exec(line) ?? [];
  const found = findSavedRoll(usable, line.slice(prefix.length), context);
  if (!found) {
    const roller = named ?? findOnly(usable);
    return { roller, typed: readDice(line, roller && formulaStats(context, roller), context) };
  }

  const { roller, roll, addition, comment } = found;
  const saved =
    roll.secret && sender.seesOwnRolls
      ? secretFormula(found, context, isEntered)
      : savedFormula(roll, addition, roller, context, FIELD);
  const { visibility } = typedFormula(`${prefix}0`, context, { field: FIELD, stats: undefined });
  if (visibility && saved.visibility && visibility !== saved.visibility)
    badField(
      FIELD,
      `asks for a ${visibility} roll, but the saved roll is ${saved.visibility}; drop the prefix`,
    );
  return {
    roller,
    typed: { ...saved, ...(visibility && { visibility }), ...(comment && { comment }) },
    name: roll.name,
  };
}

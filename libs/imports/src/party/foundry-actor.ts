import { TEXT_LIMITS } from '@ledger/rulebook';
import { IMPORTED_NUMBERS } from '@ledger/table';
import { badFile, type Skipped, unknownFormat } from '../files/refusals.js';
import { type Fields, asFields, asList, asNumber, oneLine } from '../files/values.js';
import { evaluateBonus, sumClassHitPoints, type Variables } from './foundry-hit-points.js';
import { type FoundCharacter, INSTEAD } from './party.js';

const ABILITIES = ['str', 'dex', 'con', 'int', 'wis', 'cha'];
const COINS = ['pp', 'gp', 'ep', 'sp', 'cp'];

export interface Actor {
  readonly character?: FoundCharacter;
  readonly skipped: readonly Skipped[];
}

/** A document's numbers are in `system`, and before version 10 in `data`. */
const readSystem = ({ system, data }: Fields) => asFields(system ?? data);

function readModifiers(abilities: Fields): Record<string, number> {
  const modifiers = ABILITIES.flatMap((ability) => {
    const score = asNumber(asFields(abilities[ability]).value);
    return score === undefined ? [] : [[ability, Math.floor((score - 10) / 2)] as const];
  });
  return Object.fromEntries(modifiers);
}

function listVariables(modifiers: Readonly<Record<string, number>>, level: number): Variables {
  const proficiency = Math.floor((level + 7) / 4);
  return new Map([
    ...Object.entries(modifiers).map(([ability, value]) => [`abilities.${ability}.mod`, value] as const),
    ['details.level', level],
    ['prof', proficiency],
    ['attributes.prof', proficiency],
  ]);
}

/** The maximum is stored only if someone has typed it in. Otherwise it follows from the classes. */
function readMaximum(
  hp: Fields,
  classes: readonly Fields[],
  variables: Variables,
  note: (why: string) => void,
): number {
  const stored = asNumber(hp.max);
  if (stored !== undefined) return stored;
  const constitution = variables.get('abilities.con.mod') ?? 0;
  const fromClasses = classes.reduce((sum, one) => sum + sumClassHitPoints(one, constitution), 0);
  if (fromClasses === 0) return asNumber(hp.value) ?? 0;
  const [eachLevel, overall] = ['level', 'overall'].map((name) =>
    evaluateBonus(asFields(hp.bonuses)[name], variables),
  );
  if (eachLevel === undefined || overall === undefined)
    note('A bonus to their hit points is a formula that was left out. Check the maximum');
  return fromClasses + (eachLevel ?? 0) * (variables.get('details.level') ?? 1) + (overall ?? 0);
}

/** The level of Foundry's ownership from which a user may read a sheet. */
const OBSERVER = 2;

/**
 * A GM may build a villain as a `character`, and the file does not say who the GM is. Every actor has its maker as
 * owner, so it counts as a player character only if a second user may read it. Before version 10 `ownership` was
 * `permission`.
 */
function readKind({ type, ownership, permission }: Fields): Pick<FoundCharacter, 'kind' | 'guessed'> {
  if (type === 'npc') return { kind: 'npc' };
  const levels = ownership ?? permission;
  const readers = Object.entries(asFields(levels)).filter(([, level]) => (asNumber(level) ?? 0) >= OBSERVER);
  const isShared = readers.length > 1 || readers.some(([user]) => user === 'default');
  return levels === undefined || isShared ? { kind: 'pc' } : { kind: 'npc', guessed: true };
}

/** Reads a dnd5e actor of any version. `systemId` is from a wrapper around it, if it had one. */
export function readFoundryActor(
  actor: Fields,
  line: number,
  systemId = asFields(actor._stats).systemId,
): Actor {
  const name = oneLine(actor.name, TEXT_LIMITS.name);
  const where = name === undefined ? `line ${line}` : `line ${line} (${name})`;
  const skip = (why: string) => ({ skipped: [{ where, why }] });
  const system = readSystem(actor);
  const abilities = asFields(system.abilities);
  const game = oneLine(systemId, 40) ?? 'dnd5e';
  if (game !== 'dnd5e')
    unknownFormat(`The actor on ${where} is for ${game}, and only dnd5e is read.`, INSTEAD);
  if (name === undefined) return skip('It has no name');
  if (actor.type !== 'character' && actor.type !== 'npc')
    return skip(`It is a ${oneLine(actor.type, 40) ?? 'thing'}, not a character or an NPC`);
  if (!('attributes' in system) || ('con' in abilities && !('value' in asFields(abilities.con))))
    unknownFormat(`The actor on ${where} is not for dnd5e, which is the only system that is read.`, INSTEAD);

  const skipped: Skipped[] = [];
  const note = (why: string) => void skipped.push({ where, why });
  const whole = (what: string, value: number, [min, max]: readonly [number, number]) => {
    if (value < min || value > max)
      badFile(`On ${where}, ${what} is ${value}, outside ${min} to ${max}.`, line);
    if (!Number.isInteger(value)) note(`Their ${what}, ${value}, is rounded down`);
    return Math.floor(value);
  };

  const details = asFields(system.details);
  const classes = asList(actor.items)
    .map(asFields)
    .filter(({ type }) => type === 'class')
    .map(readSystem);
  const classLevels = classes.reduce((sum, { levels }) => sum + (asNumber(levels) ?? 1), 0);
  const level = Math.max(1, classLevels || (asNumber(asFields(details.level).value ?? details.level) ?? 1));
  const modifiers = readModifiers(abilities);

  const hp = asFields(asFields(system.attributes).hp);
  const max = readMaximum(hp, classes, listVariables(modifiers, level), note) + (asNumber(hp.tempmax) ?? 0);
  const current = asNumber(hp.value) ?? max;
  const temporary = Math.max(0, asNumber(hp.temp) ?? 0);
  // Stored numbers are before active effects, one of which may have raised the maximum.
  if (current > max)
    note(`They have ${current} hit points of ${max}, so their maximum is taken to be ${current}`);
  const hitPoints = Math.max(max, current) >= 1 && {
    hitPoints: whole('maximum of hit points', Math.max(max, current), IMPORTED_NUMBERS.max),
    currentHitPoints: whole('number of hit points', current, IMPORTED_NUMBERS.current),
    temporaryHitPoints: whole('temporary hit points', temporary, IMPORTED_NUMBERS.temporary),
  };

  const coins = COINS.flatMap((coin) => {
    const stored = asFields(system.currency)[coin];
    const amount = asNumber(asFields(stored).value ?? stored);
    if (amount !== undefined && amount < 0) note(`Their debt of ${-amount} ${coin} is left out`);
    // Every monster has an empty purse.
    if (amount === undefined || amount < 0 || (amount === 0 && actor.type === 'npc')) return [];
    return [[coin, whole(coin, amount, IMPORTED_NUMBERS.resource)] as const];
  });
  const stats = Object.entries(modifiers).map(
    ([stat, value]) => [stat, whole(stat, value, IMPORTED_NUMBERS.stat)] as const,
  );
  const character: FoundCharacter = {
    where,
    name,
    ...readKind(actor),
    ...hitPoints,
    xp: whole('XP', asNumber(asFields(details.xp).value) ?? 0, IMPORTED_NUMBERS.xp),
    level: whole('level', level, IMPORTED_NUMBERS.level),
    stats: Object.fromEntries(stats),
    resources: Object.fromEntries(coins),
  };
  return { character, skipped };
}

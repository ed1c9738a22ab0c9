// Turns the numbers of an actor's sheet into those of an imported character, and notes each that may differ.
import { IMPORTED_NUMBERS, keyOf, type LimitedResource } from '@ledger/table';
import { asNumber } from '../../files/values.js';
import type { CharacterNote, FoundCharacter } from '../party.js';
import { readExperience } from './experience.js';
import { readGear } from './gear.js';
import { readMaximumHitPoints } from './hit-points.js';
import { readInitiative } from './initiative.js';
import { listResourceSources } from './resources.js';
import { SheetReader } from './sheet-reader.js';
import { noteUnknownProgressions } from './spell-slots.js';
import type { StoredActor } from './stored-actor.js';

const ABILITIES = {
  str: 'Strength',
  dex: 'Dexterity',
  con: 'Constitution',
  int: 'Intelligence',
  wis: 'Wisdom',
  cha: 'Charisma',
};
const COINS = { pp: 'Platinum', gp: 'Gold', ep: 'Electrum', sp: 'Silver', cp: 'Copper' };

/** The keys of `constructor` and `__proto__`, which no command takes as names. */
const RESERVED_KEYS = ['constructor', 'proto'];

type Range = keyof typeof IMPORTED_NUMBERS;

/** The nearest whole number that a sheet here can hold. */
function fit(
  sheet: SheetReader,
  value: number,
  range: Range,
  most: number = IMPORTED_NUMBERS[range][1],
): number {
  const fitted = Math.min(Math.max(Math.floor(value) || 0, IMPORTED_NUMBERS[range][0]), most);
  if (value > most) sheet.note(`The file has ${value}, which is above the maximum of ${most}.`);
  else if (fitted !== value) sheet.note(`The file has ${value}, which is taken as ${fitted}.`);
  return fitted;
}

/** Reads one number with a reader of its own, and keeps that reader's notes under the name `about`. */
type Read = <T>(about: string, work: (sheet: SheetReader) => T) => T;

function readHitPoints(read: Read) {
  const hitPoints = read('Maximum hit points', (sheet) => {
    const max = readMaximumHitPoints(sheet);
    const current = asNumber(sheet.readStored('attributes.hp.value')) ?? 0;
    if (max >= 1) return fit(sheet, max, 'max');
    if (current > 0) sheet.note(`The maximum is ${max}, so their current hit points are taken for it.`);
    return current > 0 ? fit(sheet, current, 'max') : undefined;
  });
  if (hitPoints === undefined) return {};
  return {
    hitPoints,
    currentHitPoints: read('Hit points', (sheet) =>
      fit(sheet, sheet.readNumber('attributes.hp.value') ?? hitPoints, 'current', hitPoints),
    ),
    temporaryHitPoints: read('Temporary hit points', (sheet) =>
      fit(sheet, sheet.readNumber('attributes.hp.temp') ?? 0, 'temporary'),
    ),
  };
}

function readStats(read: Read): Record<string, number> {
  const stats: Record<string, number> = {};
  for (const [ability, about] of Object.entries(ABILITIES)) {
    read(about, (sheet) => {
      const modifier = sheet.readModifier(ability);
      if (modifier !== undefined) stats[ability] = fit(sheet, modifier, 'stat');
    });
  }
  return { ...stats, initiative: read('Initiative', (sheet) => fit(sheet, readInitiative(sheet), 'stat')) };
}

function readCoins(read: Read): Record<string, number> {
  const coins: Record<string, number> = {};
  for (const [coin, about] of Object.entries(COINS)) {
    read(about, (sheet) => {
      const amount = sheet.readNumber(`currency.${coin}`) ?? sheet.readNumber(`currency.${coin}.value`);
      // Every monster has an empty purse.
      if (amount !== undefined && (amount !== 0 || !sheet.actor.isNpc))
        coins[coin] = fit(sheet, amount, 'resource');
    });
  }
  return coins;
}

function readLimitedResources(read: Read, actor: StoredActor): Record<string, LimitedResource> {
  const resources: Record<string, LimitedResource> = {};
  const taken = new Set([...Object.keys(COINS), ...RESERVED_KEYS]);
  read('Spell slots', noteUnknownProgressions);
  for (const [name, readResource] of listResourceSources(actor)) {
    read(name, (sheet) => {
      const { current, max: most, refills } = readResource(sheet);
      if (!(most > 0)) return;
      const key = keyOf(name);
      if (key === undefined || taken.has(key)) {
        sheet.note('It is left out, since its name is taken or cannot be used.');
        return;
      }
      const max = fit(sheet, most, 'resource');
      resources[name] = { current: fit(sheet, current, 'resource', max), max, refills };
      taken.add(key);
    });
  }
  return resources;
}

export function readNumbers(actor: StoredActor): Omit<FoundCharacter, 'where' | 'name' | 'kind'> {
  const notes: CharacterNote[] = [];
  const read: Read = (about, work) => {
    const sheet = new SheetReader(actor);
    const result = work(sheet);
    for (const text of sheet.notes) notes.push({ about, text });
    return result;
  };
  const items = read('Items', readGear);
  const numbers = {
    ...readHitPoints(read),
    xp: read('XP', (sheet) => fit(sheet, readExperience(sheet), 'xp')),
    // The sheet of an NPC with no class shows no level.
    level: read('Level', (sheet) => fit(sheet, sheet.readLevel() || Number(actor.isNpc), 'level')),
    stats: readStats(read),
    resources: { ...readCoins(read), ...readLimitedResources(read, actor) },
    ...(items.length > 0 && { items }),
  };
  if (actor.hasPartsElsewhere)
    notes.push({
      about: 'All numbers',
      text: 'The file has only the ids of their items or effects. Use Export Data.',
    });
  return notes.length > 0 ? { ...numbers, notes } : numbers;
}

import type { Schemas } from '@ledger/client';
import { isolate } from './isolate.js';

export { isolate };

const PROPER: Readonly<Record<string, string>> = {
  pc: 'Player character',
  npc: 'NPC',
  gm: 'GM',
  xp: 'XP',
  dc: 'DC',
  rfx: 'RFX',
  url: 'web address',
  take10: 'Take 10',
  rolled: 'real dice',
  meru: 'Meru',
  fields: 'Fields',
};

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `senseMotive` and `sense-motive` both become "Sense motive". */
export function labelOf(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[\s-]/);
  return capitalised(words.map((word) => (Object.hasOwn(PROPER, word) ? PROPER[word] : word)).join(' '));
}

/** The label for a name that an outside game has chosen: `heist.heat_gained` becomes "Heist heat gained". */
export const wordsOf = (name: string): string => labelOf(name.replace(/[._]/g, ' '));

/** Who may enter real dice, for each value of that house rule. */
export const REAL_DICE: Readonly<Record<string, string>> = { off: 'Nobody', gm: 'The GM', all: 'Everyone' };

export const signed = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

export const formatNumber = (value: number): string => value.toLocaleString('en');

/** Formats a count, or leaves out a zero. */
export const ifAny = (count: number): string | undefined => (count > 0 ? formatNumber(count) : undefined);

export const joined = (parts: readonly unknown[], separator = ' '): string =>
  parts.filter(Boolean).join(separator);

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

const conjunction = new Intl.ListFormat('en-GB');
export const listed = (items: readonly string[]): string => conjunction.format(items);

export function percent(chance: number): string {
  if (chance > 0 && chance < 0.005) return '<1%';
  return chance < 1 && chance >= 0.995 ? '>99%' : `${Math.round(chance * 100)}%`;
}

const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const dayAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'long' });
export const dayText = (instant: string): string => day.format(new Date(instant));

export function whenText(instant: string): string {
  const then = new Date(instant);
  return (then.toDateString() === new Date().toDateString() ? timeOfDay : dayAndTime).format(then);
}

/** Seconds of game time as "Day 3, 14:05". */
export function gameTimeText(elapsed: number): string {
  const time = new Date(elapsed * 1000).toISOString().slice(-13, -8);
  return `Day ${Math.floor(elapsed / 86_400) + 1}, ${time}`;
}

/** "Rope", or "20 × Arrows". */
export const itemText = ({ name, quantity }: { readonly name: string; readonly quantity: number }): string =>
  quantity === 1 ? isolate(name) : `${formatNumber(quantity)} × ${isolate(name)}`;

/** Can follow "needs": the games that a campaign has played and its server lacks. */
export const missingRulesText = (missing: readonly Schemas['MissingRules'][]): string =>
  listed(
    missing.map(({ game, version, loaded }) => {
      if (loaded === null) return `the game ${game} (version ${version} or later)`;
      return loaded < version
        ? `version ${version} of the game ${game} (version ${loaded} is loaded)`
        : `the game ${game} as it was played`;
    }),
  );

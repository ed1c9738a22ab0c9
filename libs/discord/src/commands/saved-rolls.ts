import type { Character } from '@ledger/client';
import { askWhich } from './characters.js';
import { formsOf, normalize } from './names.js';

export const savedRollNames = ({ rolls = {} }: Character): string[] =>
  Object.values(rolls).map(({ name }) => name);

export interface SavedRoll {
  readonly character: Character;
  readonly name: string;
  /** What was typed after the name, such as `adv` or `+1d4`. */
  readonly addition: string;
}

/** Each way to cut a text before a space or a sign, the longest start first. */
function cuts(typed: string): (readonly [string, string])[] {
  const places = [...typed.matchAll(/\s+|[+-]|$/g)].map(({ index }) => index);
  return places.reverse().map((place) => [typed.slice(0, place), typed.slice(place).trim()]);
}

/** The saved roll whose name a text starts with. The longest name wins, so `Axe +1` is not `Axe` with a bonus if a sheet has both. */
export function findSavedRoll(characters: readonly Character[], typed: string): SavedRoll | undefined {
  const saved = characters.flatMap((character) =>
    savedRollNames(character).map((name) => ({
      character,
      name,
      forms: formsOf(name),
    })),
  );
  for (const [start, addition] of cuts(typed)) {
    const wanted = normalize(start);
    const named = saved.filter(({ forms }) => forms.includes(wanted));
    const owners = [...new Set(named.map(({ character }) => character))];
    if (owners.length > 1) askWhich(owners);
    const found = named.find(({ name }) => normalize(name) === wanted) ?? named[0];
    if (found) return { character: found.character, name: found.name, addition };
  }
  return undefined;
}

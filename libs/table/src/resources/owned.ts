import { type CommandContext, lookup, refuse } from '@ledger/rulebook';
import { suggestedBySheets } from '../characters/choices.js';
import { byKey, chooseKey, claimKey, keyedName, namesIn } from '../sheets/keys.js';
import { type Character, type Resource, sheetAudience } from '../state.js';
import { MAX_AMOUNT, MAX_RESOURCES } from './limits.js';

export const REFUSALS = ['too-many-resources', 'unknown-resource'] as const;

/** A resource with its key on the sheet. */
export interface Owned extends Resource {
  readonly key: string;
}

/** The input field for the name of a resource. */
export const resourceName = suggestedBySheets(keyedName, (who, context) =>
  context.sees(sheetAudience(who)) ? byKey(who.resources).map(([, { name }]) => name) : [],
);

export const isFull = ({ resources }: Character): boolean => Object.keys(resources).length >= MAX_RESOURCES;

export function ownedResource(
  context: CommandContext,
  { label, resources }: Character,
  typed: string,
): Owned {
  const key = chooseKey(context, resources, typed);
  const owned =
    lookup(resources, key) ??
    refuse(
      'unknown-resource',
      `${label} has no ${typed}. The sheet counts ${namesIn(resources) || 'nothing yet'}.`,
    );
  return { key, ...owned };
}

export function ownedOrNew(context: CommandContext, who: Character, typed: string, mustBeNew = false): Owned {
  const key = mustBeNew
    ? claimKey(who.label, who.resources, typed)
    : chooseKey(context, who.resources, typed);
  const owned = lookup(who.resources, key);
  if (!owned && isFull(who))
    refuse('too-many-resources', `${who.label} has ${MAX_RESOURCES} resources. Remove one first.`);
  return { key, ...(owned ?? { name: typed, current: 0, max: null, refills: null }) };
}

export function checkHas(who: Character, { name, current }: Resource, amount: number): void {
  if (amount > current)
    refuse('not-enough', `${who.label} has ${current} ${name}, and this takes ${amount}.`);
}

export const roomIn = ({ current, max }: Resource): number => (max ?? MAX_AMOUNT) - current;

import { type EventType, type Fact, isFactOf } from '@ledger/rulebook';
import { characterAmended, characterNumbered } from './characters/events.js';
import { xpAwarded, xpSpent } from './experience.js';
import {
  hitPointsHealed,
  hitPointsLost,
  hitPointsSpent,
  temporaryHitPointsGranted,
} from './hit-points/events.js';
import type { Character } from './state.js';

/** A number on a sheet whose every change can be listed. */
export interface Account {
  readonly types: readonly string[];
  isChangedBy(fact: Fact): boolean;
  balances(character: Character): {
    readonly balance: number;
    readonly max?: number;
    readonly temporary?: number;
  };
}

function account(
  own: readonly EventType[],
  numbers: readonly string[],
  balances: Account['balances'],
): Account {
  const types = [characterNumbered, characterAmended, ...own].map(({ type }) => type);
  const isChangedBy = (fact: Fact) =>
    isFactOf(characterAmended, fact)
      ? numbers.some((number) => number in fact.data.changes)
      : types.includes(fact.type);
  return { types, isChangedBy, balances };
}

export const ACCOUNTS = {
  'hit-points': account(
    [hitPointsLost, hitPointsSpent, hitPointsHealed, temporaryHitPointsGranted],
    ['current', 'max', 'temporary'],
    ({ hitPoints }) => ({
      balance: hitPoints?.current ?? 0,
      max: hitPoints?.max ?? 0,
      temporary: hitPoints?.temporary ?? 0,
    }),
  ),
  xp: account([xpAwarded, xpSpent], ['xp'], ({ xp }) => ({ balance: xp })),
};

import type { EventType } from '@ledger/rulebook';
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
  readonly changedBy: readonly EventType[];
  balances(character: Character): {
    readonly balance: number;
    readonly max?: number;
    readonly temporary?: number;
  };
}

export const ACCOUNTS = {
  'hit-points': {
    changedBy: [
      characterNumbered,
      characterAmended,
      hitPointsLost,
      hitPointsSpent,
      hitPointsHealed,
      temporaryHitPointsGranted,
    ],
    balances: ({ hitPoints }) => ({
      balance: hitPoints?.current ?? 0,
      max: hitPoints?.max ?? 0,
      temporary: hitPoints?.temporary ?? 0,
    }),
  },
  xp: {
    changedBy: [characterNumbered, characterAmended, xpAwarded, xpSpent],
    balances: ({ xp }) => ({ balance: xp }),
  },
} as const satisfies Record<string, Account>;

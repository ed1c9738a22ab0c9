import { BadFaces, enterFaces, type Formula } from '@ledger/dice';
import type { Viewer } from '../audience.js';
import { tableDiceOf } from '../campaign/settings.js';
import type { State } from '../definitions/event.js';
import type { Keyed } from '../keyed.js';
import { listed } from '../phrases.js';
import { badField, forbid } from '../refusal.js';

export interface AskedDice {
  readonly formula: Formula;
  readonly gmOnly: boolean;
}

/** Whether a member may enter real dice and cards. */
export function mayEnter(state: State, sender: Pick<Viewer, 'role'>): boolean {
  const allowed = tableDiceOf(state);
  return allowed === 'all' || (allowed === 'gm' && sender.role === 'gm');
}

export function enterableBy(
  sender: Pick<Viewer, 'role'>,
  asked: ReadonlyMap<string, AskedDice>,
): Map<string, AskedDice> {
  return new Map([...asked].filter(([, { gmOnly }]) => !gmOnly || sender.role === 'gm'));
}

export function checkMayEnter(state: State, sender: Pick<Viewer, 'role'>): void {
  if (mayEnter(state, sender)) return;
  const who = tableDiceOf(state) === 'off' ? 'Nobody may' : 'Only the GM may';
  forbid(
    'table-dice-not-allowed',
    `${who} enter real dice or cards here. Let the server draw, or have the GM allow them in the settings.`,
  );
}

export function checkEnteredFaces(
  rolled: Keyed<readonly number[]>,
  asked: ReadonlyMap<string, AskedDice>,
  sender: Pick<Viewer, 'role'>,
): void {
  const enterable = enterableBy(sender, asked);
  for (const [purpose, faces] of Object.entries(rolled)) {
    const dice = enterable.get(purpose);
    if (!dice) {
      const known = enterable.size > 0 ? `it takes ${listed([...enterable.keys()])}` : 'it takes none';
      badField(`rolled.${purpose}`, `is not a roll that this command takes from you; ${known}`);
    }
    try {
      enterFaces(dice.formula, faces);
    } catch (error) {
      if (error instanceof BadFaces) badField(`rolled.${purpose}`, `does not fit: ${error.message}`);
      throw error;
    }
  }
}

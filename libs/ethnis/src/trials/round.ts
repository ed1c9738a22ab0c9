import { lookup, type State } from '@ledger/rulebook';
import { findCharacter } from '@ledger/table';
import { inSight, isHidden, type Trial } from './state.js';

// The phase and the turn are not stored. They are worked out from who has Anted, acted and Held, so the turn cannot be
// left with someone who has gone. Hidden Belligerents do not count: if the players waited for one, they would know of it.

export const PHASES = ['ante', 'actions', 'narrator', 'ended'] as const;
type Phase = (typeof PHASES)[number];

export const isPc = (state: State, character: string): boolean =>
  findCharacter(state, character)?.kind === 'pc';

export function yetToAnte(state: State, { order, antes }: Trial): string[] {
  return order.filter((character) => isPc(state, character) && lookup(antes, character) === undefined);
}

const isWaiting = ({ acted, holding }: Trial, character: string) =>
  !acted.includes(character) && !holding.includes(character);

/** Whose turn it is, as the players see it. */
export function turnOf(state: State, trial: Trial): string | null {
  if (yetToAnte(state, trial).length > 0) return null;
  return trial.acting ?? inSight(trial, trial.order).find((one) => isWaiting(trial, one)) ?? null;
}

export function phaseOf(state: State, trial: Trial): Phase {
  if (yetToAnte(state, trial).length > 0) return 'ante';
  return turnOf(state, trial) === null ? 'narrator' : 'actions';
}

/** A hidden Belligerent may act from its place in the order until Upkeep. */
export function placeHasCome(trial: Trial, character: string): boolean {
  const sooner = trial.order.slice(0, trial.order.indexOf(character));
  return !trial.acted.includes(character) && !inSight(trial, sooner).some((one) => isWaiting(trial, one));
}

export function hiddenTurnsOf(state: State, trial: Trial): string[] {
  if (phaseOf(state, trial) === 'ante') return [];
  return trial.order.filter((one) => isHidden(trial, one) && placeHasCome(trial, one));
}

/** The hidden Belligerent whom the Narrator should play now, between the turns that the table sees. */
export function hiddenTurnOf(state: State, trial: Trial): string | undefined {
  return trial.acting === null ? hiddenTurnsOf(state, trial).find((one) => isWaiting(trial, one)) : undefined;
}

/** Those who would lose their turn to an Upkeep, which does not wait for holders or hidden Belligerents. */
export const turnsLostAtUpkeep = (trial: Trial): string[] =>
  trial.order.filter(
    (one) => trial.holding.includes(one) || (isHidden(trial, one) && !trial.acted.includes(one)),
  );

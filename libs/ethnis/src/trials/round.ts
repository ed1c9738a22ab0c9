import { findCharacter, type InputContext, lookup, type State } from '@ledger/rules';
import { isPassedOver } from './down.js';
import { inSight, isHidden, type Trial } from './state.js';

// The phase and the turn are not stored. They are worked out from who has Anted, acted and Held, so the turn cannot be
// left with someone who has gone or is down. Hidden Belligerents do not count: if the players waited for one, they
// would know of it.

export const PHASES = ['ante', 'actions', 'narrator', 'ended'] as const;
type Phase = (typeof PHASES)[number];

export const isPc = (state: State, character: string): boolean =>
  findCharacter(state, character)?.kind === 'pc';

export function yetToAnte(context: InputContext, trial: Trial): string[] {
  return trial.order.filter(
    (one) =>
      isPc(context.state, one) &&
      lookup(trial.antes, one) === undefined &&
      !isPassedOver(context, trial, one),
  );
}

/** Once a turn has begun, nobody waits for the Ante of someone who has come round since. */
export function isAnteOpen(context: InputContext, trial: Trial): boolean {
  const hasBegun = trial.acting !== null || inSight(trial, [...trial.acted, ...trial.holding]).length > 0;
  return !hasBegun && yetToAnte(context, trial).length > 0;
}

const isWaiting = (context: InputContext, trial: Trial, character: string) =>
  !trial.acted.includes(character) &&
  !trial.holding.includes(character) &&
  !isPassedOver(context, trial, character);

/** Whose turn it is, as the players see it. */
export function turnOf(context: InputContext, trial: Trial): string | null {
  if (isAnteOpen(context, trial)) return null;
  return trial.acting ?? inSight(trial, trial.order).find((one) => isWaiting(context, trial, one)) ?? null;
}

export function phaseOf(context: InputContext, trial: Trial): Phase {
  if (isAnteOpen(context, trial)) return 'ante';
  return turnOf(context, trial) === null ? 'narrator' : 'actions';
}

/** A hidden Belligerent may act from its place in the order until Upkeep. */
export function placeHasCome(context: InputContext, trial: Trial, character: string): boolean {
  const sooner = inSight(trial, trial.order.slice(0, trial.order.indexOf(character)));
  return !trial.acted.includes(character) && !sooner.some((one) => isWaiting(context, trial, one));
}

export function hiddenTurnsOf(context: InputContext, trial: Trial): string[] {
  if (isAnteOpen(context, trial)) return [];
  return trial.order.filter(
    (one) => isHidden(trial, one) && !isPassedOver(context, trial, one) && placeHasCome(context, trial, one),
  );
}

/** The hidden Belligerent whom the Narrator should play now, between the turns that the table sees. */
export function hiddenTurnOf(context: InputContext, trial: Trial): string | undefined {
  if (trial.acting !== null) return undefined;
  return hiddenTurnsOf(context, trial).find((one) => isWaiting(context, trial, one));
}

/** Those who would lose their turn to an Upkeep, which does not wait for holders or hidden Belligerents. */
export const turnsLostAtUpkeep = (context: InputContext, trial: Trial): string[] =>
  trial.order
    .filter((one) => trial.holding.includes(one) || (isHidden(trial, one) && !trial.acted.includes(one)))
    .filter((one) => !isPassedOver(context, trial, one));

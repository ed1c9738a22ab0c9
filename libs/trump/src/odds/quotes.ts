import { type CommandContext, type Modifier, signed, sumOf } from '@ledger/rulebook';
import { chanceOf, facesOf, type Trial } from './chance.js';

/** "45%". Only a certainty reads as 0% or 100%. */
export function percentOf(trial: Trial): string {
  const { chance } = chanceOf(trial);
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 0) return 'under 1%';
  return rounded === 100 && chance < 1 ? 'over 99%' : `${rounded}%`;
}

export interface Roll {
  readonly modifiers: readonly Modifier[];
  readonly take?: number;
}

/** "rolling at +4", or "taking 10 for 14". */
export const rollText = ({ modifiers, take }: Roll): string =>
  take === undefined
    ? `rolling at ${signed(sumOf(modifiers))}`
    : `taking ${take} for ${take + sumOf(modifiers)}`;

export const checkPercent = ({ modifiers, take }: Roll, dc: number): string =>
  percentOf({ faces: facesOf(take), modifier: sumOf(modifiers), dc });

/** States the DC and the odds of a check against a DC that the sender knows. */
export function quoteCheck(context: CommandContext, roll: Roll, dc: number): void {
  context.quote('difficulty', `DC ${dc}`);
  context.quote('odds', () => `${checkPercent(roll, dc)} to succeed, ${rollText(roll)}`);
}

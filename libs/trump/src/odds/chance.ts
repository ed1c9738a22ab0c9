import { chanceIn, type CommandContext, type Modifier, signed, sumOf } from '@ledger/rules';
import { margin } from '../d20/rolls.js';

const FACES = Array.from({ length: 20 }, (_, index) => index + 1);

export const facesOf = (take?: number): number[] => (take === undefined ? FACES : [take]);

export interface Trial {
  readonly faces: readonly number[];
  readonly modifier: number;
  /** The total to reach, if any. */
  readonly dc?: number;
  /** The roll to beat, if any. */
  readonly against?: { readonly faces: readonly number[]; readonly modifier: number } | undefined;
}

/** Counts every way the dice can fall, in halves, since a tie that is rolled again is won half the time. */
export function chanceOf({ faces, modifier, dc = -Infinity, against }: Trial) {
  const halvesWon = (face: number): number => {
    const total = face + modifier;
    if (total < dc) return 0;
    if (!against) return 2;
    const leads = against.faces.map((other) =>
      margin({ total, modifier }, { total: other + against.modifier, modifier: against.modifier }),
    );
    return leads.reduce((sum, lead) => sum + Math.sign(lead) + 1, 0);
  };
  const won = faces.reduce((sum, face) => sum + halvesWon(face), 0);
  const all = 2 * faces.length * (against?.faces.length ?? 1);

  return {
    ...chanceIn(BigInt(won), BigInt(all)),
    needs: faces.find((face) => halvesWon(face) > 0) ?? null,
  };
}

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

/** Call it only for a DC that the sender may know. */
export function quoteCheck(context: CommandContext, roll: Roll, dc: number): void {
  context.quote('difficulty', `DC ${dc}`);
  context.quote('odds', () => `${checkPercent(roll, dc)} to succeed, ${rollText(roll)}`);
}

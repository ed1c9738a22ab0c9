import { chanceIn } from '@ledger/rulebook';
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

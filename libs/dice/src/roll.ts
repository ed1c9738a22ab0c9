import { BadFaces } from './errors.js';
import {
  calculate,
  type DiceTerm,
  type Expression,
  faceRange,
  type Formula,
  meets,
  type Sides,
  worthOf,
} from './formula.js';
import { DICE_LIMITS } from './limits.js';

/** Gives a whole number from 1 to `sides`, each as likely as the others. */
export type FaceSource = (sides: number) => number;

export interface Roll {
  /** Every face, in the order rolled. */
  readonly faces: number[];
  /** Parallel to `faces`. A face that was rerolled or dropped is not kept. */
  readonly dice: { sides: Sides; kept: boolean }[];
  readonly total: number;
}

/** Never refuses: `parseFormula` has already refused whatever could go wrong. */
export function rollFormula(formula: Formula, source: FaceSource): Roll {
  return new Roller(formula, (sides) => (sides === 'F' ? source(3) - 2 : source(sides))).roll();
}

/** Totals the faces of real dice, given in the order `rollFormula` would roll them. */
export function enterFaces(formula: Formula, faces: readonly number[]): Roll {
  let used = 0;
  const roll = new Roller(formula, (sides) => {
    const face = faces[used++];
    if (face === undefined) {
      const needed = Math.max(used, formula.diceCount);
      throw new BadFaces(
        `Too few faces for ${formula.text}: ${faces.length} given, at least ${needed} needed. ` +
          `Face ${used} would be a d${sides}.`,
      );
    }
    const [lowest, highest] = faceRange(sides);
    if (!Number.isInteger(face) || face < lowest || face > highest) {
      const hint = face === 0 && (sides === 10 || sides === 100) ? ` Enter its zero as ${sides}.` : '';
      throw new BadFaces(
        `Face ${used} of ${formula.text} is ${face}, but a d${sides} shows a whole number ` +
          `from ${lowest} to ${highest}.${hint}`,
      );
    }
    return withoutNegativeZero(face);
  }).roll();
  if (used < faces.length) {
    throw new BadFaces(`Too many faces for ${formula.text}: ${faces.length} given, ${used} needed.`);
  }
  return roll;
}

interface RolledDie {
  readonly face: number;
  readonly sides: Sides;
  /** How many rerolls and explosions led to this face. */
  readonly depth: number;
  kept: boolean;
}

class Roller {
  private readonly rolled: RolledDie[] = [];
  /** Faces left for rerolls and explosions once every term's own dice are set aside. */
  private spare: number;

  constructor(
    private readonly formula: Formula,
    private readonly nextFace: (sides: Sides) => number,
  ) {
    this.spare = DICE_LIMITS.faces - formula.diceCount;
  }

  roll(): Roll {
    const total = withoutNegativeZero(this.evaluate(this.formula.tree));
    return {
      faces: this.rolled.map(({ face }) => face),
      dice: this.rolled.map(({ sides, kept }) => ({ sides, kept })),
      total,
    };
  }

  private evaluate(node: Expression): number {
    switch (node.kind) {
      case 'number':
        return node.value;
      case 'dice':
        return this.rollTerm(node);
      case 'brackets':
      case 'label':
        return this.evaluate(node.inner);
      case 'negative':
        return -this.evaluate(node.inner);
      default:
        return calculate(this.evaluate(node.left), node.kind, this.evaluate(node.right));
    }
  }

  private rollTerm(term: DiceTerm): number {
    const { sides, reroll, explode, keep, success } = term;
    const dice: RolledDie[] = [];
    const rollDie = (depth: number) => dice.push({ face: this.nextFace(sides), sides, depth, kept: true });
    while (dice.length < term.count) rollDie(0);

    // Both loops go on to the faces they append, as a table picks up its new sixes and throws again.
    if (reroll) {
      for (const die of dice) {
        const eligible = reroll.how === 'rr' || die.depth === 0;
        if (eligible && meets(die.face, reroll.on) && this.takeSpare(die)) {
          die.kept = false;
          rollDie(die.depth + 1);
        }
      }
    }
    if (explode) {
      for (const die of dice) {
        if (die.kept && meets(die.face, explode) && this.takeSpare(die)) rollDie(die.depth + 1);
      }
    }
    if (keep) setAside(dice, keep);
    this.rolled.push(...dice);

    const worths = dice.filter(({ kept }) => kept).map(({ face }) => worthOf(face, term));
    if (success) return worths.filter((worth) => meets(worth, success)).length;
    return worths.reduce((sum, worth) => sum + worth, 0);
  }

  private takeSpare(cause: RolledDie): boolean {
    if (this.spare === 0 || cause.depth === DICE_LIMITS.chain) return false;
    this.spare--;
    return true;
  }
}

/** Of equal faces the earlier is kept, since the sort is stable. */
function setAside(dice: RolledDie[], { how, count }: NonNullable<DiceTerm['keep']>) {
  const highestFirst = how === 'kh' || how === 'dl';
  const ranked = dice
    .filter(({ kept }) => kept)
    .sort((a, b) => (highestFirst ? b.face - a.face : a.face - b.face));
  for (const die of ranked.slice(how === 'kh' || how === 'kl' ? count : -count)) die.kept = false;
}

function withoutNegativeZero(value: number): number {
  return value === 0 ? 0 : value;
}

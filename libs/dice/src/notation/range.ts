import { BadNotation } from '../errors.js';
import { calculate, type DiceTerm, type Expression, faceRange, listDiceTerms, worthOf } from '../formula.js';
import { DICE_LIMITS } from '../limits.js';
import { figure } from './cursor.js';
import { spell } from './spelling.js';

/** Bounds on an expression's result. For a constant, both are its value. */
type Range = readonly [least: number, most: number];

/**
 * Refuses arithmetic that some roll of the dice could break. Waiting to see the faces would turn the refusal
 * into a way to probe the seed.
 */
export function checkRange(node: Expression): Range {
  const range = computeRange(node);
  if (range.some((end) => Math.abs(end) > DICE_LIMITS.total)) {
    throw new BadNotation(
      `${spell(node)} could go beyond ±${figure(DICE_LIMITS.total)}. Use smaller numbers.`,
    );
  }
  return range;
}

function computeRange(node: Expression): Range {
  switch (node.kind) {
    case 'number':
      return [node.value, node.value];
    case 'dice':
      return rangeOfTerm(node);
    case 'brackets':
    case 'label':
      return checkRange(node.inner);
    case 'negative': {
      const [least, most] = checkRange(node.inner);
      return [-most, -least];
    }
    default: {
      const [left, right] = [checkRange(node.left), checkRange(node.right)];
      if (node.kind === '/' && (right[0] === 0 || listDiceTerms(node.right).length > 0)) {
        throw new BadNotation(`Cannot divide by ${spell(node.right)}: a divisor is a constant other than 0.`);
      }
      const corners = left.flatMap((a) => right.map((b) => calculate(a, node.kind, b)));
      return [Math.min(...corners), Math.max(...corners)];
    }
  }
}

function rangeOfTerm(term: DiceTerm): Range {
  const mostDice = term.explode
    ? Math.min(term.count * (1 + DICE_LIMITS.chain), DICE_LIMITS.faces)
    : term.count;
  if (term.success) return [0, mostDice];
  const corners = faceRange(term.sides).flatMap((face) => [
    worthOf(face, term),
    worthOf(face, term) * mostDice,
  ]);
  return [Math.min(...corners), Math.max(...corners)];
}

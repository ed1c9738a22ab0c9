import { type DiceTerm, listDiceTerms, type Expression, keepsOneDie, mapDiceTerms } from '../formula.js';
import { type Comparison, requireComparison } from './conditions.js';
import type { Cursor } from './cursor.js';
import type { NotationOptions } from './options.js';
import { Disputed } from './readings.js';

/**
 * A mark is a `cs` or `cf` whose meaning depends on the rest of the formula. In Roll20 it sets a critical range, which
 * changes no total. In Foundry it counts the matching dice.
 */
export interface Mark extends Comparison {
  readonly modifier: string;
}

export interface MarkedTerm extends DiceTerm {
  readonly marks?: readonly Mark[];
}

export function readMark(cursor: Cursor): Mark | undefined {
  const { dialect = 'auto', criticalRange } = cursor.options;
  if (dialect !== 'roll20' && !(dialect === 'auto' && criticalRange)) return undefined;
  const modifier = cursor.take(/^ *(c[sf])(?!\p{L})/u)?.[1];
  return modifier === undefined ? undefined : { modifier, ...requireComparison(cursor, modifier) };
}

/** Records a trailing sign, which a sheet leaves when a bonus is blank. The dice then count as part of a sum. */
export function withBlankBonus(node: Expression): Expression {
  const noted = { ...node, blankBonus: true };
  return noted;
}

/** Whether a formula is just one kept d20. A `cs` on it is as likely an attack with no bonus as a count. */
function isLoneD20(node: Expression): boolean {
  if (node.kind === 'brackets' || node.kind === 'label') return isLoneD20(node.inner);
  return node.kind === 'dice' && node.sides === 20 && keepsOneDie(node);
}

/** The text to append so that a formula's `cs` is read as a count of successes. */
export function countSuffix(tree: Expression, { dialect, criticalRange }: NotationOptions): string {
  return (dialect ?? 'auto') === 'auto' && criticalRange && isLoneD20(tree) ? '*1' : '';
}

/** Drops each mark that is a critical range, and turns each other one into a count of successes. */
export function settleMarks(tree: Expression, { dialect }: NotationOptions): Expression {
  const marked = listDiceTerms(tree).filter((term: MarkedTerm) => term.marks);
  if (marked.length === 0) return tree;
  const added = findAddedTerms(tree);
  const singles = marked.filter((term) => keepsOneDie(term) && added.has(term));
  const areCritical = dialect === 'roll20' || (marked.length === 1 && singles.length === 1);
  if (!areCritical && isLoneD20(tree)) throw dispute('cs');
  // Several marked terms are a pool of mixed dice, unless one of them looks like an attack roll.
  if (!areCritical && singles.some(({ sides }) => sides === 20) && hasUnmarkedPart(tree)) throw dispute('cs');
  return mapDiceTerms(tree, ({ marks, ...term }: MarkedTerm) =>
    !marks || areCritical ? term : { ...term, success: toSuccessCount(marks) },
  );
}

/** The dice terms that stand in a sum, and are neither subtracted nor multiplied there. */
function findAddedTerms(node: Expression, inSum = false, found = new Set<DiceTerm>()): Set<DiceTerm> {
  const isAdded = inSum || 'blankBonus' in node;
  if (node.kind === 'dice' && isAdded) found.add(node);
  if ('inner' in node) findAddedTerms(node.inner, isAdded && node.kind !== 'negative', found);
  if ('left' in node) {
    findAddedTerms(node.left, node.kind === '+' || node.kind === '-', found);
    findAddedTerms(node.right, node.kind === '+', found);
  }
  return found;
}

function hasUnmarkedPart(node: Expression): boolean {
  if ('inner' in node) return hasUnmarkedPart(node.inner);
  return 'left' in node ? hasUnmarkedPart(node.left) || hasUnmarkedPart(node.right) : !('marks' in node);
}

function toSuccessCount(marks: readonly Mark[]): DiceTerm['success'] {
  const [mark] = marks;
  if (!mark || marks.length > 1) throw dispute('cs and cf');
  const { modifier, is, face } = mark;
  if (is === '<' || is === '>') {
    const bound = ` They also disagree on whether ${is}${face} includes ${face}, as ${is}=${face} does.`;
    throw dispute(modifier, bound);
  }
  if (modifier !== 'cs') throw dispute(modifier);
  return { is, face };
}

function dispute(modifier: string, more = ''): Disputed {
  return new Disputed(
    `Rollers disagree on ${modifier}: Roll20 marks a critical range and adds the dice, and Foundry counts them.${more}`,
  );
}

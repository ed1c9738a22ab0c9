import { BadNotation } from '../errors.js';
import { type DiceTerm, listDiceTerms, type Expression, mapDiceTerms } from '../formula.js';
import type { Cursor } from './cursor.js';

export const ADVANTAGE = /^ *(?:with +)?(adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![a-z])/;

/** Reads `adv` or `dis`, if it comes next. It turns the only d20 into the better or worse of two. */
export function readAdvantage(cursor: Cursor, tree: Expression): Expression {
  const word = cursor.take(ADVANTAGE)?.[1];
  if (word === undefined) return tree;
  const [d20, another] = listDiceTerms(tree).filter(isD20);
  if (!d20 || another || d20.count > 1 || d20.keep) throw misplacedAdvantage();
  const pair: DiceTerm = { ...d20, count: 2, keep: { how: word.startsWith('adv') ? 'kh' : 'kl', count: 1 } };
  return mapDiceTerms(tree, (term) => (term === d20 ? pair : term));
}

export function isD20({ sides }: DiceTerm): boolean {
  return sides === 20;
}

export function misplacedAdvantage(): BadNotation {
  return new BadNotation(
    'Write adv or dis once, after a single 1d20 or at the end of a formula that has just one. ' +
      'Otherwise say what to keep: 2d20kh1 for the higher, 2d20kl1 for the lower.',
  );
}

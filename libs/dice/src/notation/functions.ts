import { BadNotation } from '../errors.js';
import { type DiceTerm, listDiceTerms, type Expression, keepsOneDie, mapDiceTerms } from '../formula.js';
import { checkRange } from './range.js';
import { rounded, countRoundings } from './rounding.js';

export const FUNCTION = /^(floor|ceil|round|min|max|abs) *\(/;

/** A stored formula has no functions, so a call is accepted only if plain notation can say the same. */
export function withoutFunction(name: string, [first, second, third]: readonly Expression[]): Expression {
  if (name === 'abs')
    throw new BadNotation('abs is not supported. The functions are floor, ceil, round, min and max.');
  if (name !== 'min' && name !== 'max') {
    if (first && !second) return rounded(name, first);
    throw new BadNotation(`${name} takes one value, with no comma.`);
  }
  const inner = first && second && !third && (limited(name, first, second) ?? limited(name, second, first));
  if (inner) return { kind: 'brackets', inner };
  throw new BadNotation(
    `${name} can only compare a number with one die and its bonus, as in ${name}(3, 1d6-1). ` +
      'To choose among dice, use kh or kl.',
  );
}

/** `max(1, 1d4-1)` is `1d4min2-1`: the limit on the total becomes a limit on the face. */
function limited(name: 'min' | 'max', limit: Expression, value: Expression): Expression | undefined {
  const terms = listDiceTerms(value);
  if (listDiceTerms(limit).length > 0 || countRoundings(limit) + countRoundings(value) > 0) return undefined;
  if (terms.some((term) => 'success' in term || 'marks' in term)) return undefined;
  const [[bound], [least, most]] = [checkRange(limit), checkRange(value)];
  if (name === 'max' ? least >= bound : most <= bound) return value;

  const [die, another] = terms;
  if (!die || another || !keepsOneDie(die) || !isAdded(die, value)) return undefined;
  const bonus = least - checkRange(die)[0];
  const modifier = name === 'max' ? 'min' : 'max';
  if (modifier in die || bound < bonus) return undefined;
  return mapDiceTerms(value, () => ({ ...die, [modifier]: bound - bonus }));
}

function isAdded(die: DiceTerm, node: Expression): boolean {
  if (node.kind === 'brackets' || node.kind === 'label') return isAdded(die, node.inner);
  if (node.kind === '+') return isAdded(die, node.left) || isAdded(die, node.right);
  return node.kind === '-' ? isAdded(die, node.left) : node === die;
}

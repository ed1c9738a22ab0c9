import { BadNotation } from '../errors.js';
import { diceTermsOf } from '../formula.js';
import type { DiceTerm, Expression } from '../formula.js';
import { DICE_LIMITS } from '../limits.js';
import type { Cursor } from './cursor.js';
import { readDiceTerm } from './dice-term.js';
import { readLabel } from './remarks.js';
import { spell } from './spelling.js';

const EDGE = /^ *(?:with +)?(adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![a-z])/;
/** The letter x multiplies only by a plain number: some rollers read 6x4d6 as six rolls. */
const TIMES_OR_OVER = /^ *([*/]|x(?= *\d+(?!\d| *d[\d %f])))/;

/** Reads as much arithmetic as there is, and leaves the cursor after it. */
export function readExpression(cursor: Cursor): Expression {
  let tree = readSum(cursor, 0);
  const edge = cursor.take(EDGE)?.[1];
  if (edge) tree = withEdge(tree, edge);
  while (tree.kind === 'brackets') tree = tree.inner;
  return tree;
}

function readSum(cursor: Cursor, depth: number): Expression {
  let left = readProduct(cursor, depth, readFactor(cursor, depth));
  while (cursor.sees(/^ *[-+]/)) {
    // A run of signs is one operator, so 1d20+-2 is 1d20-2.
    const kind = readSigns(cursor);
    left = { kind, left, right: readProduct(cursor, depth, readFactor(cursor, depth)) };
  }
  return left;
}

function readProduct(cursor: Cursor, depth: number, first: Expression): Expression {
  let left = first;
  for (let sign = cursor.take(TIMES_OR_OVER); sign; sign = cursor.take(TIMES_OR_OVER)) {
    left = { kind: sign[1] === '/' ? '/' : '*', left, right: readFactor(cursor, depth) };
  }
  return left;
}

function readSigns(cursor: Cursor): '+' | '-' {
  const minuses = cursor.take(/^[-+ ]*/)?.[0].match(/-/g)?.length ?? 0;
  return minuses % 2 === 0 ? '+' : '-';
}

function readFactor(cursor: Cursor, depth: number): Expression {
  const sign = readSigns(cursor);
  let node = readOperand(cursor, depth);
  const label = readLabel(cursor);
  if (label !== undefined) node = { kind: 'label', inner: node, label };
  if (diceTermsOf(node).some(isD20)) {
    const edge = cursor.take(EDGE)?.[1];
    if (edge) node = withEdge(node, edge);
  }
  return sign === '-' ? { kind: 'negative', inner: node } : node;
}

function readOperand(cursor: Cursor, depth: number): Expression {
  const opener = cursor.take(/^(\(|\[\[)/)?.[0];
  if (opener) return readBrackets(cursor, depth + 1, opener);
  const value = cursor.takeNumber();
  if (cursor.take(/^ *d(?![a-eg-z])/)) return readDiceTerm(cursor, value ?? 1);
  if (value !== undefined) return { kind: 'number', value };

  if (cursor.sees(/^ *$/))
    throw new BadNotation('The formula ends too soon. Add a number or dice, as in 1d20+5.');
  if (cursor.sees(/^(floor|ceil|round|abs) *\(/)) {
    throw new BadNotation('Functions are not supported. Division already rounds down, as in 1d6/2.');
  }
  throw new BadNotation(`Expected a number or dice at "${cursor.rest}". Write a formula such as 1d20+5.`);
}

function readBrackets(cursor: Cursor, depth: number, opener: string): Expression {
  if (depth > DICE_LIMITS.depth) throw new BadNotation(`Brackets nest at most ${DICE_LIMITS.depth} deep.`);
  const inner = readSum(cursor, depth);
  if (cursor.take(opener === '(' ? /^ *\)/ : /^ *\]\]/)) return { kind: 'brackets', inner };
  if (!cursor.sees(/^ *($|#|for\b|[)\]])/)) refuseTail(cursor, inner);
  throw new BadNotation(`A ${opener} is never closed. Add ${opener === '(' ? ')' : ']]'}.`);
}

/** Says why the text after `before` cannot be read. It is never passed over as a comment. */
export function refuseTail(cursor: Cursor, before: Expression): never {
  const [read, tail] = [spell(before), cursor.rest];
  const comparison = cursor.sees(/^ *([<>=≤≥])=? *(\d*)/);
  if (comparison) {
    const [, sign = '', face] = comparison;
    const is = sign === '=' ? '=' : '<≤'.includes(sign) ? '<=' : '>=';
    const { count, sides } = diceTermsOf(before).at(-1) ?? { count: 3, sides: 6 };
    throw new BadNotation(
      `"${tail}" could count successes or compare the sum. Write ${count}d${sides}cs${is}${face || '4'} ` +
        `to count dice, or roll ${read} and compare its total.`,
    );
  }
  if (cursor.sees(/^[.,]\d/)) {
    throw new BadNotation(
      'Numbers are whole and have no separators: write 1000, or *3/2 for one and a half.',
    );
  }
  if (cursor.sees(/^ *(\d|d[\d%f]|\()/)) {
    throw new BadNotation(
      `An operator is missing before "${tail}". Write ${read}+${tail}, or use -, * or /.`,
    );
  }
  if (cursor.sees(/^ *x *[\d(d]/)) {
    throw new BadNotation('An x could multiply or repeat. Write * to multiply; to repeat, roll again.');
  }
  if (cursor.sees(/^ *[)\]]/)) throw new BadNotation(`"${tail}" closes a bracket that was never opened.`);
  if (cursor.sees(EDGE)) throw edgeRefusal();
  throw new BadNotation(
    `Cannot read "${tail}" after ${read}. A modifier goes straight after its dice, as in 4d6kh3+2. ` +
      `For a comment write ${read} # ${tail}`,
  );
}

/** Advantage and disadvantage turn the only d20 into the better or worse of two. */
function withEdge(tree: Expression, edge: string): Expression {
  const [d20, another] = diceTermsOf(tree).filter(isD20);
  if (!d20 || another || d20.count > 1 || d20.keep) throw edgeRefusal();
  const pair: DiceTerm = { ...d20, count: 2, keep: { how: edge.startsWith('adv') ? 'kh' : 'kl', count: 1 } };
  const swap = (node: Expression): Expression => {
    if ('inner' in node) return { ...node, inner: swap(node.inner) };
    if ('left' in node) return { ...node, left: swap(node.left), right: swap(node.right) };
    return node === d20 ? pair : node;
  };
  return swap(tree);
}

function isD20({ sides }: DiceTerm): boolean {
  return sides === 20;
}

function edgeRefusal(): BadNotation {
  return new BadNotation(
    'Write adv or dis once, after a single 1d20 or at the end of a formula that has just one. ' +
      'Otherwise say what to keep: 2d20kh1 for the higher, 2d20kl1 for the lower.',
  );
}

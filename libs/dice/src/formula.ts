export type Sides = number | 'F';

/** The faces a reroll, an explosion or a count of successes applies to. */
export interface Condition {
  readonly is: '=' | '<=' | '>=';
  readonly face: number;
}

/** Listed in the order they apply, whatever the order they were typed in. */
export interface Modifiers {
  readonly reroll?: { readonly how: 'ro' | 'rr'; readonly on: Condition };
  readonly explode?: Condition;
  readonly keep?: { readonly how: 'kh' | 'kl' | 'dh' | 'dl'; readonly count: number };
  readonly min?: number;
  readonly max?: number;
  readonly success?: Condition;
}

export interface DiceTerm extends Modifiers {
  readonly kind: 'dice';
  readonly count: number;
  readonly sides: Sides;
}

export type Operator = '+' | '-' | '*' | '/';

export type Expression =
  | DiceTerm
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'brackets' | 'negative'; readonly inner: Expression }
  | { readonly kind: 'label'; readonly inner: Expression; readonly label: string }
  | { readonly kind: Operator; readonly left: Expression; readonly right: Expression };

export interface Formula {
  /** The stored spelling, with labels but no chat prefix or comment. With no options, it parses to itself. */
  readonly text: string;
  readonly comment?: string;
  /** Set by a chat prefix such as `/gmroll`. */
  readonly visibility?: 'private' | 'blind';
  readonly tree: Expression;
  /** How many dice fall before any reroll or explosion. */
  readonly diceCount: number;
}

export function faceRange(sides: Sides): [lowest: number, highest: number] {
  return sides === 'F' ? [-1, 1] : [1, sides];
}

export function meets(face: number, condition: Condition): boolean {
  if (condition.is === '=') return face === condition.face;
  return condition.is === '<=' ? face <= condition.face : face >= condition.face;
}

/** What a face counts as under the term's `min` and `max`. */
export function worthOf(face: number, { min = -Infinity, max = Infinity }: Modifiers): number {
  return Math.min(Math.max(face, min), max);
}

export function calculate(left: number, operator: Operator, right: number): number {
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return Math.floor(left / right);
  }
}

/** The dice terms from left to right. */
export function listDiceTerms(node: Expression, found: DiceTerm[] = []): DiceTerm[] {
  if (node.kind === 'dice') found.push(node);
  else if ('inner' in node) listDiceTerms(node.inner, found);
  else if ('left' in node) listDiceTerms(node.right, listDiceTerms(node.left, found));
  return found;
}

export function mapDiceTerms(node: Expression, change: (term: DiceTerm) => DiceTerm): Expression {
  if (node.kind === 'dice') return change(node);
  if (node.kind === 'number') return node;
  if ('inner' in node) return { ...node, inner: mapDiceTerms(node.inner, change) };
  return { ...node, left: mapDiceTerms(node.left, change), right: mapDiceTerms(node.right, change) };
}

/** Whether a term is always worth a single face, as `1d20` and `2d20kh1` are. */
export function keepsOneDie({ count, explode, keep }: DiceTerm): boolean {
  if (keep?.how === 'kh' || keep?.how === 'kl') return keep.count === 1;
  return !explode && count - (keep?.count ?? 0) === 1;
}

import { BadNotation } from '../errors.js';
import type { Condition } from '../formula.js';
import type { Cursor } from './cursor.js';
import type { Dialect } from './options.js';
import { Disputed } from './readings.js';

/** A condition as it was typed. Tools disagree on whether `<` and `>` include their bound. */
export interface Comparison {
  readonly is: Condition['is'] | '<' | '>';
  readonly face: number;
}

function readComparison(cursor: Cursor, modifier: string): Comparison | undefined {
  const sign = cursor.take(/^ *(<=|>=|[<>=≤≥]) */)?.[1];
  const face = cursor.takeNumber(sign ? /^(-(?!0))?\d+/ : /^\d+/);
  if (face !== undefined) {
    return { is: (sign ?? '=').replace('≤', '<=').replace('≥', '>=') as Comparison['is'], face };
  }
  if (sign) throw new BadNotation(`A face must follow ${modifier}${sign}, as in ${modifier}>=5.`);
  return undefined;
}

export function requireComparison(cursor: Cursor, modifier: string): Comparison {
  const comparison = readComparison(cursor, modifier);
  if (comparison) return comparison;
  const example = modifier === 'cs' ? '>=5' : '1';
  throw new BadNotation(`Say which faces ${modifier} applies to, as in ${modifier}${example}.`);
}

function resolveCondition({ is, face }: Comparison, modifier: string, dialect: Dialect = 'auto'): Condition {
  if (is !== '<' && is !== '>') return { is, face };
  const next = is === '<' ? face - 1 : face + 1;
  if (dialect !== 'auto') return { is: `${is}=`, face: dialect === 'roll20' ? face : next };
  throw new Disputed(
    `Rollers disagree on whether ${is}${face} includes ${face}: ` +
      `${modifier}${is}=${face} includes it, and ${modifier}${is}=${next} leaves it out.`,
  );
}

export function readCondition(cursor: Cursor, modifier: string): Condition | undefined {
  const comparison = readComparison(cursor, modifier);
  return comparison && resolveCondition(comparison, modifier, cursor.options.dialect);
}

export function requireCondition(cursor: Cursor, modifier: string): Condition {
  return resolveCondition(requireComparison(cursor, modifier), modifier, cursor.options.dialect);
}

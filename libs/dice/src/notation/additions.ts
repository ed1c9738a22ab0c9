import { BadNotation } from '../errors.js';
import type { Formula } from '../formula.js';
import { ADVANTAGE } from './advantage.js';
import { fold } from './cursor.js';
import type { NotationOptions } from './options.js';
import { parseFormula } from './parse-formula.js';

// An addition changes a formula for one roll: `adv`, `dis`, `+1d4`, or `adv +1d4`.

const ADVANTAGE_AT_THE_END = new RegExp(` ${ADVANTAGE.source.replace('^ *', '')} *$`);

export const isAddition = (typed: string): boolean =>
  ADVANTAGE.test(fold(typed)) || /^ *[-+]/.test(fold(typed));

/** Splits an addition into its `adv` or `dis`, which may come first or last, and the rest. */
function split(typed: string): { advantage: string | undefined; rest: string } {
  const [counted = ''] = fold(typed).split('#');
  const found = ADVANTAGE.exec(counted) ?? ADVANTAGE_AT_THE_END.exec(counted);
  if (!found) return { advantage: undefined, rest: typed.trim() };
  const rest = `${typed.slice(0, found.index)} ${typed.slice(found.index + found[0].length)}`;
  return { advantage: found[1], rest: rest.trim() };
}

/** Replaces the parser's error, which says where to type the word: no help to someone who pressed a button. */
function withAdvantage({ text }: Formula, word: string): Formula {
  try {
    return parseFormula(`${text} ${word}`);
  } catch (error) {
    if (!(error instanceof BadNotation)) throw error;
    throw new BadNotation(`Advantage and disadvantage need a roll with a single 1d20, and this is ${text}.`);
  }
}

/** A formula with an addition. The two are read apart, since they may have been typed in different dialects. */
export function withAddition(base: Formula, typed: string, options: NotationOptions): Formula {
  if (!isAddition(typed))
    throw new BadNotation(
      'Beside a saved roll, give only what changes it: adv, dis, or a bonus with its sign, as in +1d4.',
    );
  const { advantage, rest } = split(typed);
  const { text } = advantage === undefined ? base : withAdvantage(base, advantage);
  // The bonus is parsed after a 0, so that its sign is an operator, as it will be after the formula.
  const bonus = parseFormula(`0 ${rest}`, options);
  const comment = [base.comment, bonus.comment].filter(Boolean).join(', ');
  if (!/^0($|[-+])/.test(bonus.text))
    throw new BadNotation(`Start "${rest}" with a plus or a minus, as in +1d4.`);
  return {
    ...parseFormula(text + bonus.text.slice(1)),
    ...(comment && { comment }),
    ...(base.visibility && { visibility: base.visibility }),
  };
}

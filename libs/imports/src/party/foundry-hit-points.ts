import { type Fields, asFields, asList, asNumber } from '../files/values.js';

/** The values that a formula on an actor can name, such as `abilities.con.mod`. */
export type Variables = ReadonlyMap<string, number>;

/** Evaluates a bonus's formula, if it only adds and multiplies numbers and variables. */
export function evaluateBonus(formula: unknown, variables: Variables): number | undefined {
  if (typeof formula !== 'string') return asNumber(formula) ?? 0;
  const terms =
    formula
      .slice(0, 200)
      .replace(/\s|\[[^\]]*\]/g, '')
      .match(/[+-]?[^+-]+/g) ?? [];
  const evaluate = (factor: string) =>
    (factor.startsWith('@') ? variables.get(factor.slice(1)) : asNumber(factor)) ?? NaN;
  let sum = 0;
  for (const term of terms) {
    const factors = term.replace(/^[+-]/, '').split('*').map(evaluate);
    sum += factors.reduce((product, factor) => product * factor, term.startsWith('-') ? -1 : 1);
  }
  return Number.isFinite(sum) ? Math.floor(sum) : undefined;
}

/** Each level of a class gives its die's size, its average or a roll, plus Constitution, and at least 1. */
export function sumClassHitPoints(characterClass: Fields, constitution: number): number {
  const { hd, hitDice, advancement, levels } = characterClass;
  const die = asFields(hd).denomination ?? hitDice;
  const sides = typeof die === 'string' ? (asNumber(die.replace('d', '')) ?? 0) : 0;
  const chosen = asList(advancement)
    .map(asFields)
    .find(({ type }) => type === 'HitPoints');
  let sum = 0;
  for (const [level, choice] of Object.entries(asFields(chosen?.value))) {
    const gained = choice === 'max' ? sides : choice === 'avg' ? Math.floor(sides / 2) + 1 : asNumber(choice);
    if (gained !== undefined && Number(level) <= (asNumber(levels) ?? Infinity))
      sum += Math.max(1, gained + constitution);
  }
  return sum;
}

import { type Formula, parseFormula } from '@ledger/dice';
import {
  badField,
  CANNOT_BE_SECRET,
  type CommandContext,
  formulaInField,
  type Keyed,
  notationIn,
  type Roller,
} from '@ledger/rulebook';

/** Input that gives an amount, or dice to roll for it. */
export interface AmountOrFormula {
  readonly amount?: number;
  readonly formula?: string;
  readonly reason?: string;
}

interface Asking {
  readonly purpose?: string;
  readonly enteredAs?: string;
  readonly field?: string;
  /** What `@dex` and its like stand for. There are none if the roll is for no one character. */
  readonly stats: Keyed<number> | undefined;
}

export function checkNotBoth({ amount, formula }: AmountOrFormula): void {
  if (amount !== undefined && formula !== undefined) badField('amount', 'and formula cannot both be given');
}

/** Reads a formula from a field of the input. */
export const typedFormula = (
  typed: string,
  context: CommandContext,
  { field = 'formula', stats }: Asking,
): Formula => formulaInField(field, () => parseFormula(typed, notationIn(context, stats)));

/** Asks for dice whose total changes a sheet. It is kept from 0 to `most`. */
export function askAmount(typed: string, context: CommandContext, asking: Asking) {
  const { purpose = 'roll', enteredAs = purpose, field = 'formula' } = asking;
  const { text, visibility, comment } = typedFormula(typed, context, asking);
  if (visibility) badField(field, CANNOT_BE_SECRET);
  const dice = context.dice(purpose, text, { stored: true, enteredAs });
  return {
    comment,
    roll: (roller: Roller, most: number) => Math.min(Math.max(dice.roll(roller).total, 0), most),
  };
}

/** The amount given, or else one rolled and kept from 0 to `most`. It may draw, so a command's own refusals come first. */
export function settleAmount(
  { amount, formula, reason }: AmountOrFormula,
  context: CommandContext,
  roller: Roller & Pick<Asking, 'stats'>,
  most: number,
): { amount: number; reason: string | null } {
  if (formula === undefined)
    return { amount: amount ?? badField('amount', 'or formula is required'), reason: reason ?? null };
  const { comment, roll } = askAmount(formula, context, { stats: roller.stats });
  return { amount: roll(roller, most), reason: reason ?? comment ?? null };
}

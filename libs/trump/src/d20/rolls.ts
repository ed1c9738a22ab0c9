import {
  aside,
  type Audience,
  CharacterId,
  type CommandContext,
  type Dice,
  event,
  type InputContext,
  Modifier,
  signed,
  sumOf,
  z,
} from '@ledger/rules';
import { labelledRolls } from '../rule-changes.js';

/** A label for a roll whose purpose does not read well in a sentence, such as `defense-2`. */
export const labelRoll = ({ rules }: InputContext, label: string): string | undefined =>
  rules.has(labelledRolls) ? label : undefined;

export const D20 = '1d20';

export const abilityModifier = (score: number): number => Math.floor((score - 10) / 2);

export const modifier = (reason: string, value: number): Modifier[] =>
  value === 0 ? [] : [{ reason, value }];

interface Check {
  readonly character: string;
  readonly modifiers: readonly Modifier[];
  readonly audience: Audience;
  readonly label?: string | undefined;
}

export const checkTaken = event({
  type: 'trump.check-taken',
  summary: 'A character Takes 10 or 20 in place of a roll',
  shape: z.strictObject({
    character: CharacterId,
    purpose: z.string(),
    take: z.int(),
    modifiers: z.array(Modifier),
    total: z.int(),
  }),
  text: ({ character, purpose, take, modifiers, total }, names) =>
    `${names.character(character)} takes ${take}${aside(
      modifiers.map(({ reason, value }) => `${signed(value)} ${reason}`).join(', '),
    )} on the ${purpose.startsWith('defense') ? 'defence' : purpose}: ${total}`,
});

/** Asks for a d20, unless the character Takes 10 or 20. Returns a function that makes the check and gives its total. */
export function askCheck(context: CommandContext, purpose: string, take?: number): (check: Check) => number {
  if (take === undefined) {
    const d20 = context.dice(purpose, D20);
    return (check) => d20.roll(check).total;
  }
  return ({ character, modifiers, audience }) => {
    const total = take + sumOf(modifiers);
    context.emit(checkTaken, { character, purpose, take, modifiers, total }, audience);
    return total;
  };
}

/** One side of an opposed roll. */
export interface Score {
  readonly total: number;
  readonly modifier: number;
}

/** Above 0 if the first side wins, below 0 if it loses, and 0 if the two must roll again. */
export const margin = (one: Score, other: Score): number =>
  one.total - other.total || one.modifier - other.modifier;

/** Breaks a tie, and returns whether the first side wins. Tied sides have equal modifiers, so bare dice decide. */
export function rollOff(dice: Dice, one: Omit<Check, 'modifiers'>, other: Omit<Check, 'modifiers'>): boolean {
  for (;;) {
    const lead = dice.roll(one).total - dice.roll(other).total;
    if (lead !== 0) return lead > 0;
  }
}

/**
 * Settles an opposed roll without showing whether it tied. A coin breaks a tie, at the same odds as rolling again, and
 * a blank event replaces the coin when there is no tie.
 */
export function winsUnseen(
  context: CommandContext,
  coin: Dice,
  one: Score,
  other: Score,
  audience: Audience,
): boolean {
  const lead = margin(one, other);
  if (lead === 0) return coin.roll({ audience }).total === 2;
  context.pad(1, audience);
  return lead > 0;
}

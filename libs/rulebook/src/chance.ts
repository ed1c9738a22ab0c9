import { z } from 'zod';
import type { Data } from './shapes.js';

/** How every rule set's odds give a chance. */
export const Chance = z.strictObject({
  chance: z.number().describe('From 0 to 1'),
  fraction: z.string().describe('The same chance, exact and in lowest terms, such as 7/27'),
});

const commonDivisor = (a: bigint, b: bigint): bigint => (b === 0n ? a : commonDivisor(b, a % b));

/** The chance of some of a number of equally likely outcomes. */
export function chanceIn(wanted: bigint, all: bigint): Data<typeof Chance> {
  const divisor = commonDivisor(all, wanted);
  return { chance: Number(wanted) / Number(all), fraction: `${wanted / divisor}/${all / divisor}` };
}

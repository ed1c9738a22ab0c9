import type { Favor } from '../favors/state.js';
import type { Payment } from './events.js';
import type { Bid } from './state.js';

interface Means {
  readonly hoard: number;
  /** Those held, oldest first. */
  readonly favors: readonly Favor[];
  readonly seeds: number;
  readonly seedValue: number;
}

/**
 * The hoard always pays first. Favors and Seeds are cashed in whole, in the order that the bid asked for, and only
 * while something is still due.
 */
export function paymentOf({ amount, seedsFirst }: Bid, means: Means): Payment {
  const hoard = Math.min(amount, means.hoard);
  let due = amount - hoard;

  const cashSeeds = () => {
    const seeds = due > 0 ? Math.min(means.seeds, Math.ceil(due / means.seedValue)) : 0;
    due -= seeds * means.seedValue;
    return seeds;
  };

  const early = seedsFirst ? cashSeeds() : undefined;
  const favors = [];
  for (const { id, debtor, points } of means.favors) {
    if (due <= 0) break;
    favors.push({ favor: id, debtor, points });
    due -= points;
  }
  const seeds = early ?? cashSeeds();

  const seedPoints = seeds * means.seedValue;
  return { hoard, favors, seeds, seedPoints, change: Math.max(0, -due), owed: Math.max(0, due) };
}

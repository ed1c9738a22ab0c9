import { CharacterId, counted, type Data, Id, listed, type State, z } from '@ledger/rules';
import { aionOf } from '../aions/state.js';
import { favors as outstandingFavors } from '../favors/state.js';
import { houseRules } from '../house-rules.js';
import type { Bid } from './state.js';

export const Payment = z.strictObject({
  hoard: z.int().describe('Points taken from the hoard'),
  favors: z.array(z.strictObject({ favor: Id, debtor: CharacterId, points: z.int() })).describe('Cashed in'),
  seeds: z.int().describe('How many were cashed in'),
  seedPoints: z.int().describe('What those Seeds were worth together'),
  change: z.int().describe('Points returned to the hoard'),
  owed: z.int().describe('Points left unpaid, which become a Favor'),
});
export type Payment = Data<typeof Payment>;

export type BidTerms = Pick<Bid, 'character' | 'amount' | 'seedsFirst'>;

/**
 * The hoard always pays first. Favors and Seeds are cashed in whole, in the order that the bid asked for, and only
 * while something is still due.
 */
export function paymentOf(state: State, { character, amount, seedsFirst }: BidTerms): Payment {
  const means = aionOf(state, character);
  const { seedValue } = houseRules.of(state);
  const hoard = Math.min(amount, means.hoard);
  let due = amount - hoard;

  const cashSeeds = () => {
    const seeds = due > 0 ? Math.min(means.seeds, Math.ceil(due / seedValue)) : 0;
    due -= seeds * seedValue;
    return seeds;
  };

  const early = seedsFirst ? cashSeeds() : undefined;
  const favors = [];
  for (const { id, debtor, points } of outstandingFavors.of(state).where('creditor', character)) {
    if (due <= 0) break;
    favors.push({ favor: id, debtor, points });
    due -= points;
  }
  const seeds = early ?? cashSeeds();

  const seedPoints = seeds * seedValue;
  return { hoard, favors, seeds, seedPoints, change: Math.max(0, -due), owed: Math.max(0, due) };
}

/** "8 hoarded points, 1 Favor and 1 Seed". */
export function meansText({ hoard, favors, seeds }: Payment): string {
  const means = [
    hoard > 0 ? counted(hoard, 'hoarded point') : [],
    favors.length > 0 ? counted(favors.length, 'Favor') : [],
    seeds > 0 ? counted(seeds, 'Seed') : [],
  ].flat();
  return listed(means) || 'nothing';
}

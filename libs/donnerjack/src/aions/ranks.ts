import { CharacterId, sortedById, type State, view, z } from '@ledger/rules';
import { type Attribute, byAttribute } from '../attributes.js';
import { aions, isRanked } from './state.js';

/**
 * Returns a function from points in an Attribute to rank: 1 is the highest, equal points share a rank, and no rank is
 * skipped. `guests` are points that are ranked for one comparison only, such as those of a dead attacker.
 */
export function ladder(state: State, attribute: Attribute, guests: readonly number[] = []) {
  const rungs = [...new Set([...aions.of(state).keysIn(attribute).map(Number), ...guests])];
  return (points: number): number => 1 + rungs.filter((rung) => rung > points).length;
}

const Ranking = z
  .array(z.strictObject({ character: CharacterId, rank: z.int() }))
  .meta({ id: 'DonnerjackRanking', description: 'Highest first. Equal points share a rank' });

export const ranks = view({
  path: 'ranks',
  summary: 'How the living aions rank in each Attribute',
  shape: z
    .strictObject({ anima: Ranking, genius: Ranking, proge: Ranking, will: Ranking })
    .meta({ id: 'DonnerjackRanks' }),
  show: ({ state }) =>
    byAttribute((attribute) => {
      const rankOf = ladder(state, attribute);
      return sortedById(aions.of(state).values())
        .filter(isRanked)
        .map(({ id, attributes }) => ({ character: id, rank: rankOf(attributes[attribute]) }))
        .sort((a, b) => a.rank - b.rank);
    }),
});

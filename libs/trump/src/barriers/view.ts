import { CharacterId, collection, GM_ONLY, gmAndPlayersOf, Id, z } from '@ledger/rules';
import { barrierAudience, coveredOpenly, findBarrier, standingBarriers } from './state.js';

export const REFUSALS = ['unknown-barrier'] as const;

export const barrierList = collection({
  path: 'barriers',
  noun: 'barrier',
  summary: 'The barriers and jams that stand',
  shape: z
    .strictObject({
      id: Id,
      name: z.string(),
      characters: z.array(CharacterId),
      places: z.array(z.string()),
      jammer: CharacterId.nullable(),
      maintained: z.boolean().describe('false for a jam that will end with this round, unless it is kept up'),
      dc: z.int().nullable().optional().describe('Left out if you may not know it'),
      creator: CharacterId.nullable().optional().describe('Whose Will it defends with, if it has no DC'),
      helpers: z.array(
        z.strictObject({
          character: CharacterId,
          breacher: CharacterId.nullable(),
          helps: z.boolean(),
          resisting: z.boolean().optional().describe("For the helper's player and the GM"),
        }),
      ),
    })
    .meta({ id: 'TrumpBarrier' }),
  current: standingBarriers,
  find: findBarrier,
  show(barrier, context) {
    if (!context.sees(barrierAudience(context.state, barrier))) return undefined;
    const { id, name, characters, places, jammer, maintained, rating, aid } = barrier;
    return {
      id,
      name,
      characters: context.sees(GM_ONLY) ? characters : coveredOpenly(context.state, barrier),
      places,
      jammer,
      maintained,
      ...(rating && context.sees(rating.audience, rating.seq) && { dc: rating.dc, creator: rating.creator }),
      helpers: aid.map(({ helper, breacher, helps, resistance }) => ({
        character: helper,
        breacher,
        helps,
        ...(context.sees(gmAndPlayersOf(helper)) && { resisting: resistance !== null }),
      })),
    };
  },
});

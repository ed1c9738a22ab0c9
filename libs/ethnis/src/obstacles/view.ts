import { collection, Id, z } from '@ledger/rules';
import { factorsKnownOf } from '../revelations.js';
import { difficultyFields, showDifficulty } from './factors.js';
import { obstacles } from './state.js';

export const REFUSALS = ['unknown-obstacle'] as const;

export const obstacleViews = collection({
  path: 'obstacles',
  noun: 'obstacle',
  summary: 'What stands in the way, with the Factors that you know of',
  shape: z
    .strictObject({
      id: Id,
      name: z.string(),
      ...difficultyFields,
      known: z
        .array(z.string())
        .optional()
        .describe(
          'The unseen Factors, by reason, that everyone can read in undone entries. Left out if there are none',
        ),
    })
    .meta({ id: 'EthnisObstacle' }),
  current: (state) => obstacles.of(state).values(),
  find: obstacles.find,
  show: ({ id, name, seen, committed }, context) => {
    const difficulty = showDifficulty(context, seen, committed);
    const known = factorsKnownOf(context.state, id).filter((one) =>
      difficulty.factors.some(({ reason, unseen }) => unseen && reason === one),
    );
    return { id, name, ...difficulty, ...(known.length > 0 && { known }) };
  },
});

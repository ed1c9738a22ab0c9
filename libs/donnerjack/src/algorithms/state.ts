import {
  Alias,
  CharacterId,
  type Data,
  Id,
  IdMap,
  idMapSlice,
  sortedById,
  type State,
} from '@ledger/rulebook';
import { z } from 'zod';
import { Attribute } from '../attributes.js';

export const MAX_STEPS = 12;

export const STEP_ACTIONS = ['haque', 'attack', 'defend', 'disrupt'] as const;
export type StepAction = (typeof STEP_ACTIONS)[number];

export const preset = {
  alias: Alias,
  character: CharacterId,
  name: z.string(),
  steps: z.array(
    z
      .strictObject({
        action: z.enum(STEP_ACTIONS),
        attribute: Attribute.nullable().describe('null only for a Core step, whose Attribute the GM picks'),
        core: z.boolean(),
      })
      .meta({ id: 'DonnerjackAlgorithmStep' }),
  ),
  cost: z.int(),
};

export const Algorithm = z.strictObject({ id: Id, ...preset }).meta({ id: 'DonnerjackAlgorithm' });
export type Algorithm = Data<typeof Algorithm>;

export const algorithms = idMapSlice(
  'donnerjack.algorithms',
  IdMap.empty({
    character: ({ character }: Algorithm) => character,
    alias: ({ alias }: Algorithm) => alias,
  }),
);

export const findAlgorithm = algorithms.find;

export const algorithmsOf = (state: State, aion: string): Algorithm[] =>
  sortedById(algorithms.of(state).where('character', aion));

import {
  Alias,
  aside,
  CharacterId,
  collection,
  type Data,
  Id,
  IdMap,
  idMapSlice,
  Reason,
  sortedById,
  type State,
  z,
} from '@ledger/rules';
import { pointsAudience } from '../aions/state.js';
import { Attribute } from '../attributes.js';
import { aliasAdded } from '../naming.js';

export const MAX_STEPS = 12;

export const STEP_ACTIONS = ['haque', 'attack', 'defend', 'disrupt'] as const;
export type StepAction = (typeof STEP_ACTIONS)[number];

const preset = {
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

export const algorithmBought = algorithms.event({
  type: 'donnerjack.algorithm-bought',
  summary: 'An aion learns a preset string of actions',
  shape: z.strictObject({ algorithm: Id, ...preset }),
  addedFields: aliasAdded,
  text: ({ character, name, steps }, names) =>
    `${names.character(character)} learns the ${steps.length}-tick algorithm ${name}`,
  evolve: (state, { algorithm: id, ...bought }) => state.set(id, { id, ...bought }),
});

export const algorithmRemoved = algorithms.event({
  type: 'donnerjack.algorithm-removed',
  summary: 'The GM takes an algorithm off a sheet',
  shape: z.strictObject({ algorithm: Id, character: CharacterId, name: z.string(), reason: Reason }),
  minor: true,
  text: ({ character, name, reason }, names) =>
    `${names.character(character)} forgets the algorithm ${name}${aside(reason)}`,
  evolve: (state, { algorithm }) => state.remove(algorithm),
});

export const algorithmsView = collection({
  path: 'algorithms',
  noun: 'algorithm',
  summary: "Your aions' algorithms. The GM sees all",
  shape: Algorithm,
  current: (state) => sortedById(algorithms.of(state).values()),
  find: findAlgorithm,
  show: (algorithm, context) =>
    context.sees(pointsAudience(context.state, algorithm.character)) ? algorithm : undefined,
});

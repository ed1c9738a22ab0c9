import {
  aside,
  CharacterId,
  Id,
  IdMap,
  idMapSlice,
  Reason,
  signed,
  type State,
  unknown,
  z,
} from '@ledger/rules';
import { SealedReason, sealedReasonAdded } from '../wording.js';
import { type Commitment, commitmentFields, Factor, factorsText } from './factors.js';

export interface Obstacle {
  readonly id: string;
  readonly name: string;
  readonly seen: readonly Factor[];
  readonly committed: Commitment;
}

export const obstacles = idMapSlice('ethnis.obstacles', IdMap.empty<Obstacle>());

export const obstacleOf = (state: State, id: string): Obstacle =>
  obstacles.find(state, id) ?? unknown('obstacle', id);

const named = { obstacle: Id, name: z.string() };

export const obstacleSet = obstacles.event({
  type: 'ethnis.obstacle-set',
  summary: 'An obstacle and its seen Factors. Its Target follows in a sealed event',
  shape: z.strictObject({ ...named, factors: z.array(Factor), replaces: z.boolean(), reason: Reason }),
  text: ({ name, factors, replaces, reason }) =>
    `The Narrator ${replaces ? 'changes' : 'sets'} an obstacle: ${name}${aside(factorsText(factors))}${aside(reason)}`,
  // The entry's next event fills in the commitment.
  evolve: (state, { obstacle: id, name, factors }, { seq }) =>
    state.set(id, { id, name, seen: factors, committed: { target: 0, unseen: [], seq: seq + 1 } }),
});

export const obstacleCommitted = obstacles.event({
  type: 'ethnis.obstacle-committed',
  summary: "An obstacle's Target and unseen Factors, sealed until the first Check against it",
  shape: z.strictObject({ ...named, ...commitmentFields, reason: SealedReason }),
  addedFields: sealedReasonAdded,
  minor: true,
  text: ({ name, target, unseen, reason }) =>
    `The Narrator commits to Target ${target} for ${name}${aside(factorsText(unseen))}${aside(reason)}`,
  evolve: (state, { obstacle, target, unseen }, { seq }) =>
    state.change(obstacle, () => ({ committed: { target, unseen, seq } })),
});

export const factorRevealed = obstacles.event({
  type: 'ethnis.factor-revealed',
  summary: 'Assessing brings an unseen Factor to light',
  shape: z.strictObject({ ...named, reason: z.string(), value: z.int(), character: CharacterId.nullable() }),
  text: ({ name, reason, value, character }, names) =>
    `${character === null ? 'The table' : names.character(character)} Assesses ${name} and finds a Factor: ${reason} ${signed(value)}`,
  evolve: (state, { obstacle, reason, value }) =>
    state.change(obstacle, ({ seen, committed }) => ({
      seen: [...seen, { reason, value, unseen: false }],
      committed: { ...committed, unseen: committed.unseen.filter((factor) => factor.reason !== reason) },
    })),
});

export const obstacleRemoved = obstacles.event({
  type: 'ethnis.obstacle-removed',
  summary: 'An obstacle is no longer in the way',
  shape: z.strictObject({ ...named, reason: Reason }),
  minor: true,
  text: ({ name, reason }) => `The Narrator clears an obstacle: ${name}${aside(reason)}`,
  evolve: (state, { obstacle }) => state.remove(obstacle),
});

import { IdMap, idMapSlice, type State, unknown } from '@ledger/rulebook';
import type { Commitment, Factor } from './factors.js';

export interface Obstacle {
  readonly id: string;
  readonly name: string;
  readonly seen: readonly Factor[];
  readonly committed: Commitment;
}

export const obstacles = idMapSlice('ethnis.obstacles', IdMap.empty<Obstacle>());

export const obstacleOf = (state: State, id: string): Obstacle =>
  obstacles.find(state, id) ?? unknown('obstacle', id);

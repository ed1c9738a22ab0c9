import { collection, inOrder } from '@ledger/rulebook';
import { confidantsOf } from '../aions/state.js';
import { Algorithm, algorithms } from './state.js';

export const algorithmsView = collection({
  path: 'algorithms',
  noun: 'algorithm',
  summary: "Your aions' algorithms. The GM sees all",
  shape: Algorithm,
  current: (world) => inOrder(algorithms.of(world)),
  show: (algorithm, look) =>
    look.sees(confidantsOf(look.world, algorithm.character)) ? algorithm : undefined,
});

import type { Verdict } from './events.js';
import type { Bid } from './state.js';

/** Judges the bids that count: no passes, and highest first. */
export function verdictOn([first, second, third]: readonly Bid[]): Verdict {
  if (!first || first.amount === second?.amount)
    return { outcome: first ? 'tied' : 'unclaimed', winner: null, price: null, runnerUp: null };
  const runnerUp = second && second.amount !== third?.amount ? second.character : null;
  return { outcome: 'won', winner: first.character, price: first.amount, runnerUp };
}

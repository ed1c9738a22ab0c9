import type { Keyed } from '@ledger/rulebook';

/** Things in the order of their ids, which depends neither on when they came nor on how the state was stored. */
export function inOrder<T>(things: Keyed<T>): T[] {
  return Object.entries(things)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, thing]) => thing);
}

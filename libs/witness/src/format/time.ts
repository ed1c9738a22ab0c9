/** From this rules version on, an entry may be dated before the one that it follows. */
export const CLOCK_PUT_RIGHT_SINCE = 3;

/** No ledger is older. A clock that shows an earlier time has never been set, or has lost its battery. */
const EARLIEST = '2025-01-01T00:00:00.000Z';

/** How far the clocks of two servers on one store may differ. */
export const SKEW_MS = 60_000;

export const isClockSet = (at: string): boolean => at >= EARLIEST;

/** Whether an entry may have this time after one that has the time `before`. It goes back only by more than a minute. */
export function mayFollow(before: string, { at, rules }: { at: string; rules: number }): boolean {
  if (at >= before) return true;
  return rules >= CLOCK_PUT_RIGHT_SINCE && isClockSet(at) && Date.parse(before) - Date.parse(at) > SKEW_MS;
}

import { unknown } from '@ledger/rulebook';

/** An entry's or a session's number in a path. Anything else names nothing. */
export function numberInPath(kind: string, typed: string): number {
  return /^[1-9]\d{0,14}$/.test(typed) ? Number(typed) : unknown(kind, typed);
}

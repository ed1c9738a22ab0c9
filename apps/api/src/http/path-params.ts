import { isId, type Noun, unknown } from '@ledger/rulebook';

/** Parses an id in a path, in any letter case. Text that cannot be an id gets a 404. */
export function idInPath(kind: Noun, typed: string): string {
  const id = typed.toLowerCase();
  return isId(id) ? id : unknown(kind, typed);
}

/** Parses an entry's or a session's number in a path. Any other text gets a 404. */
export function numberInPath(kind: Noun, typed: string): number {
  return /^[1-9]\d{0,14}$/.test(typed) ? Number(typed) : unknown(kind, typed);
}

export const CHECKS = ['format', 'chain', 'dice', 'rules'] as const;

/** Thrown by a check that an entry fails. The message is about "it", and the caller names the entry. */
export class Unsound extends Error {
  constructor(
    readonly check: (typeof CHECKS)[number],
    detail: string,
  ) {
    super(printable(detail));
  }

  /** Any other error from a check is put down to a value that no ledger holds, such as one nested without end. */
  static from(thrown: unknown): Unsound {
    return thrown instanceof Unsound ? thrown : new Unsound('format', 'It holds an impossible value.');
  }
}

const MAX_DETAIL_LENGTH = 500;

/**
 * Cuts a text and replaces its control characters, with which a forged file could rewrite the verdict on a terminal.
 */
export function printable(detail: string): string {
  return detail.slice(0, MAX_DETAIL_LENGTH).replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, '?');
}

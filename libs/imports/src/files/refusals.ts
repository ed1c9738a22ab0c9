import { Refusal } from '@ledger/rulebook';

/** The codes that the importers add to the rules'. */
export const IMPORTS_REFUSALS = ['file-too-large', 'invalid-file', 'unknown-format'] as const;

declare module '@ledger/rulebook' {
  interface RefusalCodes {
    imports: (typeof IMPORTS_REFUSALS)[number];
  }
}

/** Something in a file that was left out, while the rest was read. */
export interface Skipped {
  readonly where: string;
  readonly why: string;
}

const at = (line: number | undefined) => (line === undefined ? {} : { line });

/** Refuses a file of a known format that is damaged. */
export function badFile(detail: string, line?: number): never {
  throw new Refusal('malformed', 'invalid-file', `${detail} Nothing was imported.`, at(line));
}

export function fileTooLarge(detail: string, line?: number): never {
  throw new Refusal('too-large', 'file-too-large', `${detail} Nothing was imported.`, at(line));
}

/** Refuses a file of a format that is not read. `instead` says what to send. */
export function unknownFormat(what: string, instead: string): never {
  throw new Refusal('malformed', 'unknown-format', `${what} ${instead}`);
}

/** One part of a file cannot be read, and the rest can. The message completes a {@link Skipped}. */
export class Unusable extends Error {}

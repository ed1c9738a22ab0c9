import { LedgerError, LedgerProblem } from '@ledger/client';
import { Refusal } from '../answer.js';
import { HOW_TO_LINK } from '../links/choose-link.js';

/** An address that has sent many wrong keys is refused with the second code in place of the first. */
export const isUnknownKey = (error: unknown): boolean =>
  error instanceof LedgerProblem && ['unknown-key', 'too-many-failed-sign-ins'].includes(error.code);

/** Rewords the ledger's refusal of some fields, with the names of the options that they came from. Any other error is given back. */
export function withOptionNames(error: unknown, options: Readonly<Record<string, string>>): unknown {
  if (!(error instanceof LedgerProblem) || !error.problem.errors?.length) return error;
  const sentences = error.problem.errors.map(({ field, message }) =>
    `The option "${options[field] ?? field}" ${message}`.replace(/(?<![.?])$/, '.'),
  );
  return new Refusal(sentences.join(' '));
}

/** What to tell the sender of a slash command that changed nothing. It is undefined for a fault of the bot's own. */
export function describeFailure(error: unknown, signal: AbortSignal): string | undefined {
  if (error instanceof Refusal) return error.message;
  if (isUnknownKey(error))
    return `The key that you gave me has been revoked, so nothing was done. ${HOW_TO_LINK}`;
  if (error instanceof LedgerProblem) return error.message;
  // The client's own message has the ledger's address, which is for the bot's host to know.
  if (error instanceof LedgerError || signal.aborted)
    return 'The ledger did not answer, so nothing was done. Try again, or tell whoever runs it.';
  return undefined;
}

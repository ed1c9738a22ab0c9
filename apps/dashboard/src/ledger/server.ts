import { LedgerClient, LedgerError, LedgerProblem } from '@ledger/client';

/** The server that served this page. */
export const SERVER_URL = new URL('.', location.href).href;

export const newClient = (key: string): LedgerClient => new LedgerClient({ url: SERVER_URL, key });

export const linkFor = (key: string, server = SERVER_URL): string => `${server}#key=${key}`;

export const isProblem = (error: unknown, status?: number): error is LedgerProblem =>
  error instanceof LedgerProblem && (status ?? error.status) === error.status;

/** Whether the server's history has lost an entry that this page took in, as after a restore from a backup. */
export const isHistoryChanged = (error: unknown): boolean =>
  isProblem(error) && error.code === 'history-changed';

/** Whether the original's key does not open a fork, or no longer does. */
export const isShutOutOfFork = (error: unknown): error is LedgerProblem =>
  isProblem(error) && ['unknown-campaign', 'not-in-fork', 'key-not-for-fork'].includes(error.code);

/** The page itself held a request back. The message says why. */
export class NotSent extends Error {}

export function errorText(error: unknown): string {
  if (error instanceof LedgerError && error.mayHaveLanded)
    return 'No answer came, so this may or may not have gone through. Try again: it will count only once.';
  if (isProblem(error) || error instanceof NotSent) return error.message;
  return 'The server did not answer. Check the connection, and try again.';
}

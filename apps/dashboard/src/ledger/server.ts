import { LedgerClient, LedgerError, LedgerProblem, LedgerUnreachable, NotALedger } from '@ledger/client';

/** The server that served this page. */
export const SERVER_URL = new URL('.', location.href).href;

export const newClient = (key: string): LedgerClient => new LedgerClient({ url: SERVER_URL, key });

export const linkFor = (key: string, server = SERVER_URL): string => `${server}#key=${key}`;

export const isProblem = (error: unknown, status?: number): error is LedgerProblem =>
  error instanceof LedgerProblem && (status ?? error.status) === error.status;

/** Whether the server's history has lost an entry that this page took in, as after a restore from a backup. */
export const isHistoryChanged = (error: unknown): boolean =>
  isProblem(error) && error.code === 'history-changed';

/** Whether the server lacks a game that the campaign has played. Nothing is wrong with the campaign itself. */
export const isRulesMissing = (error: unknown): error is LedgerProblem & { code: 'rules-missing' } =>
  isProblem(error) && error.code === 'rules-missing';

/** Whether the original's key does not open a fork, or no longer does. */
export const isShutOutOfFork = (error: unknown): error is LedgerProblem =>
  isProblem(error) && ['unknown-campaign', 'not-in-fork', 'key-not-for-fork'].includes(error.code);

/** A part of the page's own code did not come. After an upgrade of the server it never will. */
class CodeMissing extends LedgerUnreachable {}

/** For an `import()` of the page's own code, so that it fails as any other request to the server does. */
export const fetchedCode = <Module>(loading: Promise<Module>): Promise<Module> =>
  loading.catch((cause: unknown) => {
    throw new CodeMissing('A part of the page could not be fetched. If this stays, reload the page.', {
      cause,
    });
  });

/** The page itself held a request back. The message says why. */
export class NotSent extends Error {}

export function errorText(error: unknown): string {
  if (error instanceof LedgerError && error.mayHaveLanded)
    return 'No answer came, so this may or may not have gone through. Try again: it will count only once.';
  if (isProblem(error) || error instanceof NotSent || error instanceof CodeMissing) return error.message;
  if (error instanceof NotALedger)
    return `A proxy or tunnel answered in the server’s place, with status ${error.proxyStatus}. Try again, or tell the host.`;
  return 'The server did not answer. Check the connection, and try again.';
}

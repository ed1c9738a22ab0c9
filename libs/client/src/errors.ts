import type { Problem } from './shapes.js';

/** Any failed call. */
export abstract class LedgerError extends Error {
  /** Whether the call may have changed the ledger all the same. */
  mayHaveLanded = false;
  /**
   * The key that a write was sent with. Sending it again with this key finds out whether it was applied, and never
   * applies it twice.
   */
  idempotencyKey: string | undefined;
}

/** The server's refusal. Its message is the problem's `detail`. */
export class LedgerProblem extends LedgerError {
  override readonly name = 'LedgerProblem';
  readonly status: number;
  readonly code: string;

  constructor(readonly problem: Problem) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
  }
}

/** No answer came from the ledger, or it broke off. */
export class LedgerUnreachable extends LedgerError {
  override readonly name = 'LedgerUnreachable';
}

/**
 * Something else answered in the ledger's place, such as a proxy with its error page. It has no `status`, so that nobody
 * takes a proxy's 401 or 404 for the ledger's word on a key or a campaign.
 */
export class NotALedger extends LedgerUnreachable {
  readonly code = 'not-a-ledger';
  readonly proxyStatus: number;
  /** The seconds that it asked to be left alone for, or 0. */
  readonly retryAfter: number;

  constructor({ status, url, headers }: Response) {
    super(`The answer from ${url} (status ${status}) is not a ledger's. Check the address and any proxy.`);
    this.proxyStatus = status;
    this.retryAfter = Number(headers.get('retry-after')) || 0;
  }
}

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

/** No answer came, or it broke off. */
export class LedgerUnreachable extends LedgerError {
  override readonly name = 'LedgerUnreachable';

  constructor(url: string, cause: unknown) {
    super(`The ledger at ${url} did not answer. Check the address and the connection.`, { cause });
  }
}

/** For an answer that is not the ledger's own, such as a proxy's error page. */
export function unexpected({ status, statusText, url }: Response): LedgerProblem {
  const detail = `The answer from ${url} (status ${status}) is not a ledger's. Check the address and any proxy.`;
  return new LedgerProblem({ type: 'about:blank', title: statusText, status, code: 'not-a-ledger', detail });
}

export async function readProblem(response: Response): Promise<LedgerProblem> {
  const text = await response.text();
  const isProblem = response.headers.get('content-type')?.startsWith('application/problem+json');
  return isProblem ? new LedgerProblem(JSON.parse(text) as Problem) : unexpected(response);
}

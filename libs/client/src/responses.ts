// Each of these reads one kind of the ledger's answers, and throws NotALedger if it is given anything else.
import { type LedgerError, LedgerProblem, NotALedger } from './errors.js';
import type { Problem } from './shapes.js';

export const NO_CONTENT = 204;

/** Reads the body of a successful response. By default that is JSON. */
export type ReadResponse<T> = (response: Response) => Promise<T>;

const hasType = ({ headers }: Response, type: string) =>
  headers.get('content-type')?.startsWith(type) === true;

async function reject(response: Response): Promise<never> {
  await response.body?.cancel();
  throw new NotALedger(response);
}

/** Gives the response unread. */
export const ofType =
  (type: string): ReadResponse<Response> =>
  (response) =>
    hasType(response, type) ? Promise.resolve(response) : reject(response);

export const asJson = async <T>(response: Response): Promise<T> =>
  (await ofType('application/json')(response)).json() as Promise<T>;

/** Proxies write JSON too, and a write that one of them has answered must not pass for done. */
export const asJsonWith =
  <T>(field: string): ReadResponse<T> =>
  async (response) => {
    const body = await asJson<unknown>(response);
    if (typeof body === 'object' && body !== null && field in body) return body as T;
    throw new NotALedger(response);
  };

export const asText =
  (type: string): ReadResponse<string> =>
  async (response) =>
    (await ofType(type)(response)).text();

export const asNothing: ReadResponse<void> = (response) =>
  response.status === NO_CONTENT ? Promise.resolve() : reject(response);

/** Every read of a campaign names its position. */
export function readSeq(response: Response): number {
  const seq = response.headers.get('ledger-seq');
  if (seq === null) throw new NotALedger(response);
  return Number(seq);
}

export async function readFailure(response: Response): Promise<LedgerError> {
  const problem = (await (await ofType('application/problem+json')(response)).json()) as Partial<Problem>;
  // Proxies write problems too, but give them no code. Every request has a key, so only a proxy or its redirect can
  // have lost one.
  const isOwn = typeof problem.code === 'string' && problem.code !== 'missing-key';
  return isOwn ? new LedgerProblem(problem as Problem) : new NotALedger(response);
}

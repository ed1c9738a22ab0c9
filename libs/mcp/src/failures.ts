import { LedgerError, LedgerProblem, type Problem } from '@ledger/client';
import type { Answer } from './answers.js';

/** A call that is turned down here, and not by the ledger. */
export class ToolRefusal extends Error {
  constructor(
    readonly code: string,
    detail: string,
  ) {
    super(detail);
  }
}

/** The ledger sends a programmer to routes that an assistant cannot open. */
const pointAtTools = (text: string) =>
  text
    .replace('GET /commands lists', 'The commands tool lists')
    .replace('command; /docs lists', 'command; the commands tool lists')
    .replace('/docs lists them all', 'The views tool lists them all')
    .replace('/docs lists them', 'each result of search has its type');

/** A problem's code and cause, without what is only HTTP's. */
export function compactProblem({ type, title, status, errors, ...problem }: Problem): object {
  // The detail has the first error already.
  const all = errors && errors.length > 1 ? errors : undefined;
  return {
    ...problem,
    detail: pointAtTools(problem.detail),
    errors: all?.map((error) => ({ ...error, message: pointAtTools(error.message) })),
  };
}

function advise(error: LedgerError): string | undefined {
  if (error.mayHaveLanded)
    return 'It may have been applied. Repeat this very call to find out: it cannot be applied twice.';
  if (error instanceof LedgerProblem && error.status === 401)
    return 'The user must put a working key in LEDGER_KEY, and start this server again.';
  return undefined;
}

export function describeFailure(error: unknown): Answer {
  if (error instanceof LedgerProblem) return { data: compactProblem(error.problem), note: advise(error) };
  if (error instanceof LedgerError)
    return { data: { code: 'unreachable', detail: error.message }, note: advise(error) };
  const code = error instanceof ToolRefusal ? error.code : 'failed';
  return { data: { code, detail: error instanceof Error ? error.message : String(error) } };
}

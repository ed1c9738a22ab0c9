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

/** A problem's code and cause, without what is only HTTP's. */
export function compactProblem({ type, title, status, errors, ...problem }: Problem): object {
  // The detail has the first error already.
  return { ...problem, errors: errors && errors.length > 1 ? errors : undefined };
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

import { STATUS_CODES } from 'node:http';
import { damaged, DamagedEvent, noSuchKey } from '@ledger/ledger';
import {
  type Data,
  isolateWithin,
  isRecord,
  Refusal,
  type RefusalCode,
  type RefusalKind,
} from '@ledger/rulebook';
import { OutcomeUnknown, StoreLost, StoreUnavailable, StreamDeleted } from '@ledger/store';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';

export const PROBLEM_TYPE = 'application/problem+json';

/** The OpenAPI document fills in the list, which depends on the rulebook. */
const ProblemCode = z.string().meta({ id: 'ProblemCode', description: 'Every code of this release' });

export const Problem = z
  .strictObject({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z
      .union([ProblemCode, z.string()])
      .describe('Stable, for programs. A later release or another rule set may add more'),
    detail: z.string().describe('The cause and the way out, for people'),
    errors: z.array(z.strictObject({ field: z.string(), message: z.string() })).optional(),
    blockers: z.array(z.int()).optional().describe('With `blocked`: the entries in the way'),
    head: z.int().optional().describe('With `stale`: where the ledger is'),
    line: z.int().optional().describe('The line of an import that was refused'),
    entry: z.int().optional().describe('The entry that is unsound or damaged'),
    retryAfter: z.int().optional().describe('Seconds to wait'),
  })
  .meta({ id: 'Problem', description: 'RFC 9457' });
export type Problem = Data<typeof Problem>;

const STATUS: Record<RefusalKind, number> = {
  malformed: 400,
  unidentified: 401,
  forbidden: 403,
  unknown: 404,
  'against-the-rules': 409,
  'too-large': 413,
  'key-reused': 422,
  'too-fast': 429,
  unavailable: 503,
};

function toRefusal(error: unknown, byAdmin: boolean): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof DamagedEvent) return damaged(error);
  // The campaign was deleted during the request, which gets the answer that the next one will.
  if (error instanceof StreamDeleted)
    return byAdmin
      ? new Refusal('unknown', 'unknown-campaign', 'This campaign has been deleted.')
      : noSuchKey();
  if (error instanceof OutcomeUnknown) {
    const detail =
      'The store did not answer, so this may or may not have landed. Resend it with the same Idempotency-Key.';
    return new Refusal('unavailable', 'outcome-unknown', detail, { retryAfter: 1 });
  }
  if (error instanceof StoreLost) {
    const detail = `${error.message} Nothing was written. Tell the host, who must restart the server.`;
    return new Refusal('unavailable', 'store-unavailable', detail, { retryAfter: 1 });
  }
  if (error instanceof StoreUnavailable) {
    const detail = 'The store is away or full, and nothing was written. Try again shortly.';
    return new Refusal('unavailable', 'store-unavailable', detail, { retryAfter: 1 });
  }
  const status =
    error instanceof HttpException ? error.getStatus() : isRecord(error) ? error.statusCode : undefined;
  if (status === 404)
    return new Refusal('unknown', 'unknown-route', 'There is no such route. /docs lists them all.');
  if (typeof status === 'number' && status >= 400 && status < 500) {
    return new Refusal('malformed', 'bad-request', "The request's URL or headers are not well-formed HTTP.");
  }
  return undefined;
}

/** The one place where a failure becomes a response. */
export function toProblem(error: unknown, { byAdmin = false } = {}): Problem {
  const refusal = toRefusal(error, byAdmin);
  const status = refusal ? STATUS[refusal.kind] : 500;
  const errors = refusal?.particulars.errors;
  return {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? '',
    status,
    code: refusal?.code ?? ('internal-error' satisfies RefusalCode),
    // A refusal may quote a name beside a number.
    detail: refusal ? isolateWithin(refusal.message) : 'The server has a fault. Its log has the cause.',
    ...refusal?.particulars,
    ...(errors && {
      errors: errors.map(({ field, message }) => ({ field, message: isolateWithin(message) })),
    }),
  };
}

export function sendProblem(reply: FastifyReply, error: unknown): void {
  const problem = toProblem(error, { byAdmin: reply.request.caller?.kind === 'admin' });
  if (problem.status >= 500) reply.log.error({ err: error }, problem.code);
  if (reply.raw.headersSent) {
    reply.raw.destroy(); // A body that breaks off must not pass for a whole one.
    return;
  }
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  if (problem.retryAfter !== undefined) reply.header('retry-after', problem.retryAfter);
  void reply
    .removeHeader('content-disposition')
    .status(problem.status)
    .type(PROBLEM_TYPE)
    .send(JSON.stringify(problem));
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse<FastifyReply>(), error);
  }
}

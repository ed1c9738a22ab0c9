import { isRecord } from '@ledger/rulebook';
import { tryParseJson } from '@ledger/witness';
import type { Answer, NoAnswer } from './webhook-client.js';

export interface Failure {
  readonly at: string;
  /** null if there was no answer. */
  readonly status: number | null;
  readonly detail: string;
}

/** `cause` is what the webhook's format makes of the answer, if anything. */
export function toFailure(answer: Answer | NoAnswer, now: Date, cause?: string): Failure | undefined {
  const at = now.toISOString();
  if (answer.status === null) return { at, ...answer };
  const { status } = answer;
  if (status >= 200 && status < 300) return undefined;
  const advice = status >= 300 && status < 400 ? ' Redirects are not followed, so give the final URL.' : '';
  return { at, status, detail: cause ?? `The receiver answered ${status}.${advice}` };
}

const parseSeconds = (text: unknown): number | undefined =>
  typeof text === 'string' && /^\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;

/** Discord's 429 has the wait in its body too, with the fraction of a second that the header rounds off. */
function secondsInBody({ status, body }: Answer): number {
  const parsed = status === 429 && tryParseJson(body);
  return isRecord(parsed) && typeof parsed.retry_after === 'number' ? parsed.retry_after : 0;
}

/** How long an answer asks its sender to wait, in ms: by `Retry-After`, or by a rate limit that has just been used up. */
export function parseRequestedWait(answer: Answer | NoAnswer, now: Date): number {
  if (answer.status === null) return 0;
  const { headers } = answer;
  const retryAfter = headers['retry-after'] ?? '';
  // A date is measured by the receiver's own clock, since this server's may be wrong.
  const answeredAt = Date.parse(headers.date ?? '') || now.getTime();
  const isUsedUp = headers['x-ratelimit-remaining'] === '0';
  const seconds = [
    parseSeconds(retryAfter) ?? ((Date.parse(retryAfter) - answeredAt) / 1000 || 0),
    secondsInBody(answer),
    (isUsedUp ? parseSeconds(headers['x-ratelimit-reset-after']) : undefined) ?? 0,
  ];
  return Math.ceil(Math.max(0, ...seconds) * 1000);
}

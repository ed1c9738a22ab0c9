import type { Webhook } from '@ledger/rulebook';
import { SKEW_MS } from '@ledger/witness';
import type { Cursor } from '../formats/format.js';
import type { Failure } from '../network/answers.js';

const SECOND_MS = 1000;
const HOUR_MS = 3600 * SECOND_MS;
const DAY_MS = 24 * HOUR_MS;

/** The waits are 1, 3, 9, 27… seconds, and then an hour each, until they add up to five days. */
const BACKOFF = { firstMs: SECOND_MS, factor: 3, longestMs: HOUR_MS, inAllMs: 5 * DAY_MS, jitter: 0.1 };

/** The statuses which say that the URL no longer exists. */
const GONE = [404, 410];

/** A run of failures that has not ended. */
interface Backoff {
  /** The webhook's `startedAt` when the run began. Resuming changes that, which ends the run. */
  readonly startedAt: number;
  readonly failures: number;
  /** Only the waits count towards the five days, so that a server which was switched off pauses nothing. */
  readonly waitedMs: number;
  /** In ms since 1970, or null once it has paused. */
  readonly retryAt: number | null;
}

export interface Progress {
  readonly cursor: Cursor;
  readonly lastDelivered?: number | undefined;
  readonly lastFailure?: Failure | undefined;
  readonly backoff?: Backoff | undefined;
}

/** A webhook's saved progress, without a backoff that resuming the webhook has ended. */
export function currentProgress(
  { seq, startedAt }: Webhook,
  saved: Progress = { cursor: { seq } },
): Progress {
  return saved.backoff && saved.backoff.startedAt < startedAt ? { ...saved, backoff: undefined } : saved;
}

/** How soon a webhook should next be sent something: never, if it is paused or has had everything. */
export function dueInMs({ cursor, backoff, lastFailure }: Progress, head: number, now = new Date()): number {
  if (cursor.seq >= head || backoff?.retryAt === null) return Infinity;
  // A failure in the future was timed by a clock that has since been put back.
  if (!backoff || (lastFailure && Date.parse(lastFailure.at) > now.getTime() + SKEW_MS)) return 0;
  return backoff.retryAt - now.getTime();
}

export function deliveryState({ backoff }: Progress): 'active' | 'retrying' | 'paused' {
  if (!backoff) return 'active';
  return backoff.retryAt === null ? 'paused' : 'retrying';
}

/**
 * `askedMs` is the wait that the receiver asked for, and `isLasting` says that a retry would fail too. `chance`, from 0
 * to 1, keeps many webhooks from retrying in step.
 */
export function afterFailure(
  progress: Progress,
  { startedAt }: Pick<Webhook, 'startedAt'>,
  failure: Failure,
  { askedMs = 0, isLasting = false, chance = 0 } = {},
): Progress {
  const { failures = 0, waitedMs = 0 } = progress.backoff ?? {};
  const usualMs = Math.min(BACKOFF.firstMs * BACKOFF.factor ** failures, BACKOFF.longestMs);
  const waitMs = Math.max(Math.round(usualMs * (1 + BACKOFF.jitter * chance)), Math.min(askedMs, DAY_MS));
  const pauses = isLasting || waitedMs >= BACKOFF.inAllMs || GONE.includes(failure.status ?? 0);
  const retryAt = pauses ? null : Date.parse(failure.at) + waitMs;
  return {
    ...progress,
    lastFailure: failure,
    backoff: { startedAt, failures: failures + 1, waitedMs: waitedMs + waitMs, retryAt },
  };
}

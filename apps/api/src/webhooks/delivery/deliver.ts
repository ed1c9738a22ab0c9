import { setTimeout as sleep } from 'node:timers/promises';
import type { Campaign } from '@ledger/ledger';
import type { Webhook } from '@ledger/rulebook';
import type { EventStore } from '@ledger/store';
import type { Identity } from '../../receipts/identity.js';
import { readEndpoint, EndpointStream } from '../endpoints/endpoint-stream.js';
import { FORMATS } from '../formats/index.js';
import type { Failure } from '../network/answers.js';
import type { WebhookClient } from '../network/webhook-client.js';
import { attempt } from './attempt.js';
import { readBacklog, webhookCredential } from './backlog.js';
import type { Lease } from './lease.js';
import { afterFailure } from './progress.js';

/** The longest pause that a receiver can ask for after accepting a message. For a longer one it can answer 429. */
const LONGEST_REST_MS = 60_000;

export interface Delivery {
  readonly campaign: Campaign;
  readonly webhook: Webhook;
  readonly lease: Lease;
  readonly store: EventStore;
  readonly client: WebhookClient;
  readonly identity: Identity;
  /** Stops the delivery once the message that is on its way has been answered. */
  readonly stopping: AbortSignal;
  /** Stops the delivery at once. */
  readonly aborted: AbortSignal;
}

export function noteFailure(
  { webhook, lease }: Delivery,
  failure: Failure,
  { askedMs = 0, isLasting = false } = {},
): void {
  const wait = { askedMs, isLasting, chance: Math.random() };
  lease.note(webhook, afterFailure(lease.currentProgress(webhook), webhook, failure, wait));
}

/**
 * Sends a webhook its undelivered entries, up to the head or the first failure. The cursor is saved after each message,
 * so a crash can repeat only the last one.
 */
export async function deliver(delivery: Delivery): Promise<Failure | undefined> {
  const { campaign, webhook, lease, store, client, identity, stopping, aborted } = delivery;
  const format = FORMATS[webhook.format];
  const credential = webhookCredential(webhook);
  if (format.gatherMs > 0) await sleep(format.gatherMs, undefined, { signal: stopping });
  const endpoints = await new EndpointStream(store, campaign.stream).read();
  // This read throws if the webhook has been deleted. So if it succeeds, the endpoints above include this webhook's.
  const reader = await campaign.read(credential);
  const upTo = reader.position;
  const { redactions } = reader.history;
  const lastRedaction = redactions.latest;
  const endpoint = await readEndpoint(reader, webhook, endpoints);
  const backlog = readBacklog(campaign, webhook, lease.currentProgress(webhook).cursor, upTo, stopping);

  for await (const next of format.messages(backlog, identity)) {
    const waiting = [next];
    for (let message = waiting.shift(); message; message = waiting.shift()) {
      // After a redaction, the next delivery makes its messages afresh, since this one's may hold the words.
      if (stopping.aborted || !lease.isHeld() || redactions.latest !== lastRedaction) return undefined;
      const { failure, refusal, askedMs } = await attempt(client, { format, endpoint }, message, aborted);
      const { lastDelivered, lastFailure } = lease.currentProgress(webhook);
      if (!failure) {
        const { cursor, completes = lastDelivered } = message;
        lease.note(webhook, { cursor, lastDelivered: completes, lastFailure });
        await lease.save();
      } else if (refusal?.isOfWords && message.replacements) {
        lease.note(webhook, { ...lease.currentProgress(webhook), lastFailure: failure });
        waiting.unshift(...message.replacements());
      } else {
        noteFailure(delivery, failure, { askedMs, isLasting: refusal !== undefined });
        return failure;
      }
      if (askedMs > 0) await sleep(Math.min(askedMs, LONGEST_REST_MS), undefined, { signal: stopping });
      // Another server may have deleted the webhook or closed a sheet meanwhile.
      await campaign.read(credential);
    }
  }
  lease.note(webhook, { ...lease.currentProgress(webhook), cursor: { seq: upTo }, backoff: undefined });
  return undefined;
}

import { Instant, type WebhookEndpoint } from '@ledger/ledger';
import { type Data, Id, Seq, type Webhook, WEBHOOK_FORMATS } from '@ledger/rulebook';
import { z } from 'zod';
import { type Progress, deliveryState } from './delivery/progress.js';

const Failure = z
  .strictObject({
    at: Instant,
    status: z.int().nullable().describe("The receiver's HTTP status, or null if it gave none"),
    detail: z.string().describe('The cause, for people'),
  })
  .meta({ id: 'WebhookFailure' });

export const WebhookView = z
  .strictObject({
    id: Id,
    origin: z.string().describe("The URL's scheme, host and port. The rest is never shown"),
    format: z.enum(WEBHOOK_FORMATS),
    types: z.array(z.string()).nullable().describe('null for every entry'),
    member: Id.nullable().describe('Whom it sees as, or null for an observer'),
    by: Id.describe('Who added it'),
    seq: Seq.describe('The entry that added it'),
    state: z.enum(['active', 'retrying', 'paused']),
    lastDelivered: Seq.nullable().describe('The last entry that the receiver took'),
    lastFailure: Failure.nullable().describe('It stays after a later success'),
    retryAt: Instant.nullable().describe('While it is retrying, when it will next try'),
  })
  .meta({ id: 'Webhook' });

export const AddedWebhook = z
  .strictObject({
    id: Id,
    secret: z.string().describe('What `standard` messages are signed with. Shown only this once'),
  })
  .meta({ id: 'AddedWebhook' });

export const WebhookTest = z
  .strictObject({ delivered: z.boolean(), failure: Failure.nullable() })
  .meta({ id: 'WebhookTest' });

export function showWebhook(
  webhook: Webhook,
  { url }: WebhookEndpoint,
  progress: Progress,
): Data<typeof WebhookView> {
  const { id, format, types, member, by, seq } = webhook;
  const { lastDelivered = null, lastFailure = null, backoff } = progress;
  const retryAt = backoff?.retryAt ? new Date(backoff.retryAt).toISOString() : null;
  const { origin } = new URL(url);
  const state = deliveryState(progress);
  return { id, origin, format, types, member, by, seq, state, lastDelivered, lastFailure, retryAt };
}

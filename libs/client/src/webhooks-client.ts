import { type CallOptions, type CampaignCall, type CreateOptions, idempotentPost } from './connection.js';
import { asJsonWith, asNothing } from './responses.js';
import type { Schemas } from './shapes.js';

export type Webhook = Schemas['Webhook'];
export type AddedWebhook = Schemas['AddedWebhook'];
export type NewWebhook = Schemas['AddWebhookInput'];
export type WebhookTest = Schemas['WebhookTest'];

/** A campaign's webhooks, for a GM. Read them as any other list, at `/webhooks`. */
export class WebhooksClient {
  constructor(private readonly call: CampaignCall) {}

  /** The secret is shown only this once. */
  add(webhook: NewWebhook, options?: CreateOptions): Promise<AddedWebhook> {
    return this.call('/webhooks', idempotentPost(options, webhook), asJsonWith('id'));
  }

  /** Sends a test message, and says how it went. */
  test(id: string, { signal }: CallOptions = {}): Promise<WebhookTest> {
    return this.call(`/webhooks/${id}/test`, { method: 'POST', signal });
  }

  /** Has a paused or waiting webhook go on at once, from where it stopped. */
  resume(id: string, options?: CreateOptions): Promise<Webhook> {
    return this.call(`/webhooks/${id}/resume`, idempotentPost(options), asJsonWith('id'));
  }

  async delete(id: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call(`/webhooks/${id}`, { method: 'DELETE', signal }, asNothing);
  }
}

import { type CallOptions, type CampaignCall, type CreateOptions, idempotentPost } from './connection.js';
import { asNothing } from './responses.js';
import type { Schemas } from './shapes.js';

export type Fork = Schemas['Fork'];

/** Opens a campaign's forks to its table, for a GM. Read them as any other list, at `/forks`. */
export class ForksClient {
  constructor(private readonly call: CampaignCall) {}

  /** Each member can then enter it with the key that they have, as `ledger.campaign(id)`. */
  async open(id: string, options?: CreateOptions): Promise<void> {
    await this.call(`/forks/${id}/opening`, idempotentPost(options), asNothing);
  }

  async close(id: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call(`/forks/${id}/opening`, { method: 'DELETE', signal }, asNothing);
  }
}

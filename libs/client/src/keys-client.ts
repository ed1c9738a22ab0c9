import { type CallOptions, type CampaignCall, type CreateOptions, idempotentPost } from './connection.js';
import { asJsonWith, asNothing } from './responses.js';
import type { Schemas } from './shapes.js';

export type ExtraKey = Schemas['ExtraKey'];
export type IssuedKey = Schemas['IssuedKey'];
export type NewExtraKey = Schemas['IssueKeyInput'];

/** Extra keys, for bots and second devices. Read them as any other list, at `/members/{id}/keys`. */
export class KeysClient {
  constructor(private readonly call: CampaignCall) {}

  /** With `commands`, the key sends only those. It is shown only this once. */
  issue(member: string, key: NewExtraKey, options?: CreateOptions): Promise<IssuedKey> {
    return this.call(`/members/${member}/keys`, idempotentPost(options, key), asJsonWith('key'));
  }

  /** `id` is the key's id, and not the key itself. */
  async delete(member: string, id: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call(`/members/${member}/keys/${id}`, { method: 'DELETE', signal }, asNothing);
  }
}

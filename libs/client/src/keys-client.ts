import { type CallOptions, type CampaignCall, type CreateOptions, idempotentPost } from './connection.js';
import { asJsonWith, asNothing } from './responses.js';
import type { Schemas } from './shapes.js';

export type ExtraKey = Schemas['ExtraKey'];
export type IssuedKey = Schemas['IssuedKey'];
export type NewExtraKey = Schemas['IssueKeyInput'];
export type RedeemedKey = Schemas['RedeemedKey'];

const DISCORD_COMMANDS = ['dice.roll', 'character.damage', 'character.heal', 'note.add'] as const;

/** A command that `campaign-ledger discord` sends. Its keys are limited to these. */
export type DiscordCommand = (typeof DISCORD_COMMANDS)[number];

/** Extra keys, for bots and second devices. Read them as any other list, at `/members/{id}/keys`. */
export class KeysClient {
  constructor(private readonly call: CampaignCall) {}

  /** With `commands`, the key sends only those. It is shown only this once. */
  issue(member: string, key: NewExtraKey, options?: CreateOptions): Promise<IssuedKey> {
    return this.call(`/members/${member}/keys`, idempotentPost(options, key), asJsonWith('key'));
  }

  /** Issues the key that `campaign-ledger discord` needs. The answer's `key` is the code to paste into `/link`. */
  issueForDiscord(member: string, options?: CreateOptions): Promise<IssuedKey> {
    const key = { name: 'Discord', commands: [...DISCORD_COMMANDS], seesOwnRolls: true, code: true };
    return this.issue(member, key, options);
  }

  /** For a client that was given a code as its key: spends the code, and gives the key that it was for. */
  redeem(options?: CreateOptions): Promise<RedeemedKey> {
    return this.call('/key', idempotentPost(options), asJsonWith('key'));
  }

  /** `id` is the key's id, and not the key itself. */
  async delete(member: string, id: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call(`/members/${member}/keys/${id}`, { method: 'DELETE', signal }, asNothing);
  }
}

import type { Entry, Reader, WebhookEndpoint } from '@ledger/ledger';
import type { Webhook } from '@ledger/rulebook';
import type { Identity } from '../../receipts/identity.js';
import type { Answer, Post } from '../network/webhook-client.js';

/** How far a webhook has got: past every entry up to `seq`, and past `lines` lines of the next entry that it wants. */
export interface Cursor {
  readonly seq: number;
  readonly lines?: number | undefined;
  /** A hash of all that entry's lines, since the count means nothing once they have changed. */
  readonly digest?: string | undefined;
}

/** What a webhook has yet to be sent. */
export interface Backlog {
  readonly webhook: Webhook;
  readonly from: Cursor;
  /** The entries that it wants, read as they are asked for. */
  readonly entries: AsyncIterable<Entry>;
  /** The campaign as the webhook may see it now. Rights may change while a message is on its way, so ask for each entry. */
  reader(): Reader;
}

export interface Message {
  /** The message's id, which is unique and stays the same on a retry. */
  readonly id: string;
  readonly body: object;
}

export interface EntriesMessage extends Message {
  /** Where the webhook is once this has been delivered. */
  readonly cursor: Cursor;
  /** The last entry that this message completes, if any. */
  readonly completes: number | undefined;
  /** What to send in its place, if the receiver refuses its words. */
  readonly replacements?: (() => EntriesMessage[]) | undefined;
}

/** An answer that no retry would change. */
export interface LastingRefusal {
  /** For people. It quotes nothing that the receiver said. */
  readonly cause: string;
  /** Whether it is only this message's words that are refused. */
  readonly isOfWords: boolean;
}

/** What one kind of receiver is sent. */
export interface Format {
  /** How long to let entries gather before making messages of them. */
  readonly gatherMs: number;
  /** `identity` signs the receipt that ends a recap. */
  messages(backlog: Backlog, identity: Identity): AsyncIterable<EntriesMessage>;
  /** The body of a message that only shows that the webhook works. */
  test(campaign: { readonly id: string; readonly name: string }, webhook: Webhook, now: Date): object;
  /** One attempt to deliver a message. */
  post(message: Message, endpoint: WebhookEndpoint, now: Date): Post;
  lastingRefusal?(answer: Answer): LastingRefusal | undefined;
}

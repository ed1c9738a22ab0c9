import type { Campaign, Credential, Entry, Reader } from '@ledger/ledger';
import {
  activeMember,
  findWebhook,
  matchesType,
  type State,
  THE_PUBLIC,
  unknown,
  type Viewer,
  type Webhook,
} from '@ledger/rulebook';
import type { Backlog, Cursor } from '../formats/format.js';

/** How many bytes of entries to read at once. Each of many webhooks may keep that much in memory for a slow receiver. */
const CHUNK_SIZE = 32 * 1024;

/** Whom a webhook reads as. Like a revoked key, it is refused once the webhook has been deleted. */
function findViewer(state: State, { id, member }: Webhook): Viewer {
  if (!findWebhook(state, id)) unknown('webhook', id);
  return { ...(member === null ? THE_PUBLIC : activeMember(state, member)), staysSealed: true };
}

export function webhookCredential(webhook: Webhook): Credential {
  return ({ state }) => findViewer(state, webhook);
}

/** The type of a sealed event is a secret, so only an event that the webhook sees can match. */
function isWanted({ events }: Entry, { types }: Webhook, { viewerFilter }: Reader): boolean {
  return types === null || events.some((event) => matchesType(types, event) && viewerFilter.seesEvent(event));
}

/** Reads the entries that match a webhook, from its cursor up to a position, a few at a time. */
export function readBacklog(
  campaign: Campaign,
  webhook: Webhook,
  from: Cursor,
  upTo: number,
  signal: AbortSignal,
): Backlog {
  const reader = () => campaign.readAs(findViewer(campaign.readAs(THE_PUBLIC).state, webhook));
  async function* entries(): AsyncGenerator<Entry> {
    // `Campaign.follow` would read the store after every command, for as long as a receiver hangs.
    for await (const entry of reader().entries({ after: from.seq, upTo, chunkSize: CHUNK_SIZE })) {
      signal.throwIfAborted();
      if (isWanted(entry, webhook, reader())) yield entry;
    }
  }
  return { webhook, from, entries: entries(), reader };
}

import { type Campaign, DamagedEvent, entryAt, type WebhookEndpoint } from '@ledger/ledger';
import type { Webhook } from '@ledger/rulebook';

/** A webhook's URL and secret. They are read from the store each time, so that no cache or snapshot holds them. */
export async function endpointOf({ projection }: Campaign, { seq }: Webhook): Promise<WebhookEndpoint> {
  const endpoint = (await entryAt(projection.log, seq))?.private?.webhook;
  if (!endpoint || !('url' in endpoint)) throw new DamagedEvent(seq, "has lost its webhook's URL");
  return endpoint;
}

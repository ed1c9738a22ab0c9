import type { Ledger } from '@ledger/ledger';
import { EndpointStream } from '../webhooks/endpoints/endpoint-stream.js';
import { Register } from '../webhooks/delivery/register.js';

/** Gives a restored store the URLs of the webhooks that were added after its backup, and has them delivered. */
export async function carryWebhooks(replaced: Ledger, restored: Ledger): Promise<void> {
  const [before, register] = [new Register(replaced.store), new Register(restored.store)];
  await before.refresh();
  for (const { stream } of await restored.listings()) {
    if (!before.has(stream)) continue;
    await register.add(stream);
    const later = await new EndpointStream(replaced.store, stream).read();
    // The server erases those that no live webhook needs.
    const endpoints = new EndpointStream(restored.store, stream);
    const { byId, revision } = await endpoints.read();
    await endpoints.write({ byId: { ...byId, ...later.byId }, unpurged: true }, revision);
  }
}

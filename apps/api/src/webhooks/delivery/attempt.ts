import type { WebhookEndpoint } from '@ledger/ledger';
import type { Format, Message } from '../formats/format.js';
import { parseRequestedWait, toFailure } from '../network/answers.js';
import type { WebhookClient } from '../network/webhook-client.js';

/** Posts a message once, and says what came of it. */
export async function attempt(
  client: WebhookClient,
  { format, endpoint }: { readonly format: Format; readonly endpoint: WebhookEndpoint },
  message: Message,
  signal: AbortSignal,
) {
  const answer = await client.post(format.post(message, endpoint, new Date()), signal);
  const refusal = answer.status === null ? undefined : format.lastingRefusal?.(answer);
  const now = new Date();
  return {
    refusal,
    failure: toFailure(answer, now, refusal?.cause),
    askedMs: parseRequestedWait(answer, now),
  };
}

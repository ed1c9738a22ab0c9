import type { CommandDescription } from '@ledger/rulebook';
import type { CampaignContext } from '../auth/campaign-context.js';
import { SEQ_HEADER } from '../http/etags.js';
import { answerOf, idempotencyOf } from '../http/idempotency.js';

/** Sends a command that gives a member a key. */
export async function sendForKey(
  context: CampaignContext,
  command: CommandDescription,
  input: object,
  credential = context.credential,
) {
  const { campaign, reply } = context;
  const sent = await campaign.submitForKey({ command, input, credential }, idempotencyOf(reply));
  reply.header(SEQ_HEADER, sent.entry.seq);
  return answerOf(reply, sent);
}

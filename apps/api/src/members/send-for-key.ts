import type { CommandDescription } from '@ledger/rulebook';
import type { CampaignContext } from '../auth/campaign-context.js';
import { SEQ_HEADER } from '../http/etags.js';
import { moveReplayedToHeader, readIdempotency } from '../http/idempotency.js';

/** Sends a command that gives a member a key. */
export async function sendForKey(
  context: CampaignContext,
  command: CommandDescription,
  input: object,
  credential = context.credential,
) {
  const { campaign, reply } = context;
  const sent = await campaign.submitForKey({ command, input, credential }, readIdempotency(reply));
  reply.header(SEQ_HEADER, sent.entry.seq);
  return moveReplayedToHeader(reply, sent);
}

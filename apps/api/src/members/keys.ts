import type { Credential } from '@ledger/ledger';
import { ADMIN, type CommandDescription, findExtraKey, forbid } from '@ledger/rulebook';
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

/**
 * The caller's credential, for removing a member or giving them a key. Only the founder or the admin may do that to the
 * founder. The check is here and not in a rule, because the events of a fork or an import do not name its founder.
 */
export function credentialOver(member: string, { credential }: CampaignContext): Credential {
  return (head) => {
    const caller = credential(head);
    // A stored campaign may have an extra key that another GM issued to the founder. Such a key does not count.
    const issuer = findExtraKey(head.state, caller.via ?? '')?.by ?? caller.id;
    const isFounder = caller.id === member && [member, ADMIN.id].includes(issuer);
    if (member === head.founder && caller.role === 'gm' && !isFounder)
      forbid(
        'founder-only',
        'Only the founder or the admin removes the founder, or gives the founder a key.',
      );
    return caller;
  };
}

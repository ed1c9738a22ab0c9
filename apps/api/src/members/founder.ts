import type { Credential } from '@ledger/ledger';
import { forbid } from '@ledger/rulebook';
import type { CampaignContext } from '../auth/campaign-context.js';

/**
 * The caller's credential, for removing a member or giving them a key. It fails if that member is the founder, unless
 * the caller is too, or is the admin. This is no rule, because the events of a fork or an import do not name its founder.
 */
export function credentialOver(member: string, { credential }: CampaignContext): Credential {
  return (head) => {
    const caller = credential(head);
    if (member === head.founder && caller.role === 'gm' && caller.id !== member)
      forbid(
        'founder-only',
        'Only the founder or the admin removes the founder, or gives the founder a key.',
      );
    return caller;
  };
}

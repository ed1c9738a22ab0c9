import type { Credential } from '@ledger/ledger';
import { ADMIN, findExtraKey, forbid } from '@ledger/rulebook';
import type { CampaignContext } from '../auth/campaign-context.js';

/**
 * The caller's credential, for removing a member or giving them a key. It fails if that member is the founder, unless
 * the caller is too, or is the admin. This is no rule, because the events of a fork or an import do not name its founder.
 */
export function credentialOver(member: string, { credential }: CampaignContext): Credential {
  return (head) => {
    const caller = credential(head);
    // Any GM could give the founder an extra key under an earlier release.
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

import type { Credential } from '@ledger/ledger';
import { activeMember, forbid, idIn, OptionalField, readQuery, sightOf } from '@ledger/rulebook';

/** Every GET of a campaign takes this, besides its own query. */
export class AsQuery {
  @OptionalField(idIn('members'), 'For a GM: read as this member. It shows only what both of you may see')
  as?: string;
}

/** A credential for the member that `?as=` names, which shows only what both they and the caller may see. */
export function readingAs(typed: unknown, own: Credential): Credential {
  const member = typed === undefined ? undefined : readQuery(AsQuery, { as: typed }).as;
  if (member === undefined) return own;
  const credential: Credential = (head) => {
    const readBy = own(head);
    if (sightOf(readBy).role !== 'gm')
      forbid('gm-only', "Only a key that reads a GM's secrets may read as another member.");
    const { id, role } = activeMember(head.state, member);
    return { id, role, readBy };
  };
  return Object.assign(credential, { dependsOn: own.dependsOn });
}

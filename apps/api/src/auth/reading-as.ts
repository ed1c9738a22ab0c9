import type { Credential } from '@ledger/ledger';
import { activeMember, forbid, idIn, OptionalField, readQuery, sightOf } from '@ledger/rulebook';
import type { FastifyRequest } from 'fastify';
import type { Operation } from '../http/operation.js';

export class AsQuery {
  @OptionalField(idIn('members'), 'For a GM: read as this member. It shows only what both of you may see')
  as?: string;
}

/** Every read of a campaign takes `as`, and no write does. */
export const takesAs = ({ method, path }: Operation): boolean =>
  method === 'GET' && path.includes(':campaign');

/** The request's own credential, or with `?as=` one that stands for that member as the GM may see them. */
export function credentialFor({ query }: FastifyRequest, operation: Operation, own: Credential): Credential {
  const typed = (query as Record<string, unknown>).as;
  const member = typed !== undefined && takesAs(operation) ? readQuery(AsQuery, { as: typed }).as : undefined;
  if (member === undefined) return own;
  return (head) => {
    const readBy = own(head);
    if (sightOf(readBy).role !== 'gm')
      forbid('gm-only', "Only a key that reads a GM's secrets may read as another member.");
    const { id, role } = activeMember(head.state, member);
    return { id, role, readBy };
  };
}

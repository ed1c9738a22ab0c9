import { membersWithKeys, type Reader } from '@ledger/ledger';
import { campaign, firstKeyMadeWith, Id, type Input, MadeWith, ROLES } from '@ledger/rulebook';
import { z } from 'zod';
import { pageThrough } from '../http/pagination.js';
import type { TextCursorQuery } from '../http/queries.js';

export const Identity = z.strictObject({ id: Id, name: z.string(), role: z.enum(ROLES) });
export const Member = Identity.extend({
  label: z.string().describe('The name, with a number if another member had it first, as in "Ana (2)"'),
  revoked: z.boolean(),
  founder: z
    .boolean()
    .describe('Whether they made this campaign, so that no other GM may remove them or give them a key'),
  hasKey: z.boolean().describe('Whether they have a first key that works today'),
  madeWith: MadeWith,
}).meta({ id: 'Member' });

export const MEMBERS = { name: 'members', item: Member };

export function listMembers({ state, aggregate: { head } }: Reader, query: Input<TextCursorQuery>) {
  const withKeys = membersWithKeys(head);
  return pageThrough(Object.values(campaign.of(state).members), query, {
    item: ({ id, name, label, role, revoked }) => ({
      id,
      name,
      label,
      role,
      revoked,
      founder: id === head.founder,
      hasKey: withKeys.has(id),
      madeWith: firstKeyMadeWith(head.state, id),
    }),
    cursor: ({ id }) => id,
  });
}

import { type Credential, membersWithKeys } from '@ledger/ledger';
import {
  addMember,
  campaign,
  type CommandDescription,
  firstKeyMadeWith,
  Id,
  MadeWith,
  replaceKey,
  revokeMember,
  ROLES,
} from '@ledger/rulebook';
import { Controller, Param } from '@nestjs/common';
import { z } from 'zod';
import { type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { IDEMPOTENCY_HEADER } from '../http/idempotency.js';
import { idInPath } from '../http/path-ids.js';
import { pageThrough } from '../http/plain-lists.js';
import { LimitedQuery, listShape, TextCursor } from '../http/queries.js';
import { CAMPAIGN, Route } from '../http/route.js';
import { ValidBody, ValidQuery } from '../http/validation.pipe.js';
import { credentialOver } from './founder.js';
import { sendForKey } from './send-for-key.js';

const Identity = z.strictObject({ id: Id, name: z.string(), role: z.enum(ROLES) });
const Member = Identity.extend({
  revoked: z.boolean(),
  founder: z
    .boolean()
    .describe('Whether they made this campaign, so that no other GM may remove them or give them a key'),
  hasKey: z.boolean().describe('Whether they have a first key that works today'),
  madeWith: MadeWith,
}).meta({ id: 'Member' });
const KeyedMember = Identity.extend({ key: z.string().describe('Shown only this once') }).meta({
  id: 'KeyedMember',
});

class MembersQuery extends LimitedQuery {
  @TextCursor() after?: string;
}

async function keyedMember(
  context: CampaignContext,
  command: CommandDescription,
  input: object,
  credential?: Credential,
) {
  const { member, key } = await sendForKey(context, command, input, credential);
  return { id: member.id, name: member.name, role: member.role, key };
}

@Controller()
export class MembersController {
  @Route({
    id: 'addMember',
    method: 'POST',
    path: `${CAMPAIGN}/members`,
    tag: 'Members',
    summary: 'Add a member, and get their key',
    access: 'member',
    body: addMember.input,
    headers: IDEMPOTENCY_HEADER,
    response: KeyedMember,
  })
  add(@CurrentCampaign() context: CampaignContext, @ValidBody() input: object) {
    return keyedMember(context, addMember, input);
  }

  @Route({
    id: 'listMembers',
    method: 'GET',
    path: `${CAMPAIGN}/members`,
    tag: 'Members',
    summary: 'The members, revoked ones too',
    access: 'member-or-admin',
    query: MembersQuery,
    response: listShape(Member),
  })
  async list(@CurrentCampaign() context: CampaignContext, @ValidQuery() query: MembersQuery) {
    const { state } = (await context.read(query.at)).moment;
    const { head } = context.campaign.projection;
    const withKeys = membersWithKeys(head);
    return pageThrough(Object.values(campaign.of(state).members), query, {
      item: ({ id, name, role, revoked }) => ({
        id,
        name,
        role,
        revoked,
        founder: id === head.founder,
        hasKey: withKeys.has(id),
        madeWith: firstKeyMadeWith(head.state, id),
      }),
      cursor: ({ id }) => id,
    });
  }

  @Route({
    id: 'revokeMember',
    method: 'DELETE',
    path: `${CAMPAIGN}/members/:id`,
    tag: 'Members',
    summary: "Revoke a member's key, and end their streams",
    description:
      'A GM removes anyone but the founder, and the admin any GM. The extra keys and webhooks that the member made end too.',
    access: 'member-or-admin',
  })
  async revoke(@CurrentCampaign() context: CampaignContext, @Param('id') id: string) {
    const member = idInPath('member', id);
    await context.send({ command: revokeMember, input: { member } }, credentialOver(member, context));
  }

  @Route({
    id: 'replaceKey',
    method: 'POST',
    path: `${CAMPAIGN}/members/:id/key`,
    tag: 'Members',
    summary: "Replace a member's key",
    description:
      "A member replaces their own, a GM anyone's but the founder's, and the admin a GM's. The member's extra keys end too, with the extra keys and webhooks that they made. Everyone sees that it was done.",
    access: 'member-or-admin',
    headers: IDEMPOTENCY_HEADER,
    response: KeyedMember,
  })
  replace(@CurrentCampaign() context: CampaignContext, @Param('id') id: string) {
    const member = idInPath('member', id);
    return keyedMember(context, replaceKey, { member }, credentialOver(member, context));
  }
}

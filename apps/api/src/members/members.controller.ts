import type { Credential } from '@ledger/ledger';
import {
  addMember,
  type CommandDescription,
  NewMemberInput,
  replaceKey,
  revokeMember,
} from '@ledger/rulebook';
import { Body, Controller, Delete, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { Access } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { IDEMPOTENCY_HEADER } from '../http/idempotency.js';
import { idInPath } from '../http/path-params.js';
import { LimitedQuery, listShape, TextCursor } from '../http/queries.js';
import { answerList } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';
import { credentialOver, sendForKey } from './keys.js';
import { Identity, listMembers, Member, MEMBERS } from './member-view.js';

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

@Controller(`${CAMPAIGN}/members`)
@Access('member-or-admin')
@Tag('Members')
export class MembersController {
  @Post()
  @Access('member')
  @Operation({
    summary: 'Add a member, and get their key',
    headers: IDEMPOTENCY_HEADER,
    response: KeyedMember,
  })
  addMember(@CurrentCampaign() context: CampaignContext, @Body() input: NewMemberInput) {
    return keyedMember(context, addMember, input);
  }

  @Get()
  @Operation({ summary: 'The members, revoked ones too', response: listShape(Member) })
  async listMembers(@CurrentCampaign() context: CampaignContext, @Query() query: MembersQuery) {
    const reader = await context.read(query.at);
    return answerList(context.reply, query, MEMBERS, (page) => listMembers(reader, page));
  }

  @Delete(':id')
  @HttpCode(204)
  @Operation({
    summary: "Revoke a member's key, and end their streams",
    description:
      'A GM removes anyone but the founder, and the admin any GM. The extra keys and webhooks that the member made end too.',
  })
  async revokeMember(@CurrentCampaign() context: CampaignContext, @Param('id') id: string) {
    const member = idInPath('member', id);
    await context.send({ command: revokeMember, input: { member } }, credentialOver(member, context));
  }

  @Post(':id/key')
  @Operation({
    summary: "Replace a member's key",
    description:
      "A member replaces their own, a GM anyone's but the founder's, and the admin a GM's. The member's extra keys end too, with the extra keys and webhooks that they made. Everyone sees that it was done.",
    headers: IDEMPOTENCY_HEADER,
    response: KeyedMember,
  })
  replaceKey(@CurrentCampaign() context: CampaignContext, @Param('id') id: string) {
    const member = idInPath('member', id);
    return keyedMember(context, replaceKey, { member }, credentialOver(member, context));
  }
}

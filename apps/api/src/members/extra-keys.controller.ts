import { firstSeqOf } from '@ledger/ledger';
import {
  badField,
  checkManagesKeysOf,
  CODE_STATES,
  deleteExtraKey,
  extraKeyIdAt,
  extraKeysOf,
  Id,
  issueExtraKey,
  MadeWith,
  memberOf,
  NewExtraKeyInput,
  READS,
  Rulebook,
  Seq,
  unmatchedPattern,
} from '@ledger/rulebook';
import { Body, Controller, Delete, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { Access, AllowScopedKeys } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { publicCommands } from '../commands/command-controller.js';
import { IDEMPOTENCY_HEADER } from '../http/idempotency.js';
import { pageBySeq } from '../http/pagination.js';
import { idInPath } from '../http/path-params.js';
import { listShape, SeqListQuery } from '../http/queries.js';
import { answerList } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';
import { credentialOver, sendForKey } from './keys.js';

const ExtraKey = z
  .strictObject({
    id: Id,
    name: z.string(),
    commands: z.array(z.string()).nullable().describe('null if it may do all that its member may'),
    reads: z.enum(READS).describe("Whether it is shown its member's secrets"),
    seesOwnRolls: z.literal(true).optional().describe('There if it is shown its own secret rolls'),
    code: z.enum(CODE_STATES).optional().describe('There if it is handed over by a code'),
    by: Id.describe('Who issued it'),
    madeWith: MadeWith,
    seq: Seq.describe('The entry that issued it'),
  })
  .meta({ id: 'ExtraKey' });

const IssuedKey = z
  .strictObject({
    id: Id,
    key: z.string().describe('Shown only this once. It is the code, if one was asked for'),
  })
  .meta({ id: 'IssuedKey' });

@Controller(`${CAMPAIGN}/members/:id/keys`)
@Access('member-or-admin')
@Tag('Members')
export class ExtraKeysController {
  private readonly commandNames: readonly string[];

  constructor(rulebook: Rulebook) {
    this.commandNames = publicCommands(rulebook).map(({ name }) => name);
  }

  @Post()
  @Operation({
    summary: 'Give a member an extra key, for a bot or a second device',
    description:
      "For that member or a GM, and for the admin if the member is a GM. Only the founder and the admin add to the founder's. A key with `commands` writes nothing but those. Everyone sees that it was issued.",
    headers: IDEMPOTENCY_HEADER,
    response: IssuedKey,
  })
  async issueKey(
    @CurrentCampaign() context: CampaignContext,
    @Param('id') id: string,
    @Body() { name, commands, reads, seesOwnRolls, code }: NewExtraKeyInput,
  ) {
    // The check is here and not in the rule, since a later release with more commands must decide the entry the same
    // way.
    const misspelt = unmatchedPattern(commands ?? [], this.commandNames);
    if (misspelt)
      badField(
        'commands',
        `has "${misspelt}", which is no command. Commands look like "dice.roll" and "character.*", and the API reference at /docs lists them`,
      );
    const member = idInPath('member', id);
    const input = {
      member,
      name,
      ...(commands && { commands }),
      ...(reads && { reads }),
      ...(seesOwnRolls && { seesOwnRolls }),
      ...(code && { code }),
    };
    const { entry, key } = await sendForKey(context, issueExtraKey, input, credentialOver(member, context));
    return { id: extraKeyIdAt(firstSeqOf(entry)), key };
  }

  @Get()
  @Operation({
    summary: "A member's extra keys, without the keys themselves",
    description: 'For that member or a GM.',
    response: listShape(ExtraKey, z.int()),
  })
  async listKeys(
    @CurrentCampaign() context: CampaignContext,
    @Param('id') id: string,
    @Query() query: SeqListQuery,
  ) {
    const member = idInPath('member', id);
    const { state, viewerFilter } = await context.read(query.at);
    checkManagesKeysOf(viewerFilter.head.state, member, viewerFilter.viewer);
    const keys = extraKeysOf(state, memberOf(state, member).id);
    return answerList(context.reply, query, { name: 'keys', item: ExtraKey }, (page) =>
      pageBySeq(keys, page, ({ member: _member, ...shown }) => shown),
    );
  }

  @Delete(':key')
  @HttpCode(204)
  @AllowScopedKeys()
  @Operation({
    summary: 'End an extra key, its streams and all that was made with it',
    description:
      'For that member, a GM or the key itself. The keys and webhooks that it made end too, and so do those that they made.',
  })
  async deleteKey(
    @CurrentCampaign() context: CampaignContext,
    @Param('id') id: string,
    @Param('key') key: string,
  ) {
    const input = { member: idInPath('member', id), key: idInPath('extra-key', key) };
    await context.send({ command: deleteExtraKey, input });
  }
}

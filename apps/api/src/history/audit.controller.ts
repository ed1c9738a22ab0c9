import { AUDIT_KINDS, type AuditKind, AuditLine, listAudit } from '@ledger/projections';
import { idIn, listOf, oneOf, OptionalField, seq } from '@ledger/rulebook';
import { Controller, Get, Query } from '@nestjs/common';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { LimitedQuery, listShape, Order, TextCursor, toPaging } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { answerList } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';

class AuditQuery extends LimitedQuery {
  @TextCursor() after?: string;
  @Order() order?: 'asc' | 'desc';
  @OptionalField(listOf(oneOf(AUDIT_KINDS), { min: 1, max: AUDIT_KINDS.length }), 'Only these kinds')
  kind?: readonly AuditKind[];
  @OptionalField(idIn('members'), 'Only what this member did; `admin` for the admin key') by?: string;
  @OptionalField(seq(), 'Only this session') session?: number;
}

@Controller(CAMPAIGN)
@Tag('History')
export class AuditController {
  @Get('audit')
  @Costly('list')
  @Operation({
    summary:
      'Each use of power over the record that you may see: undos, rerolls, typed dice, corrections, gains, sheets and keys',
    response: listShape(AuditLine),
  })
  async listAudit(@CurrentCampaign() context: CampaignContext, @Query() query: AuditQuery) {
    const { at, kind: kinds, by, session } = query;
    const reader = await context.read(at);
    return answerList(context.reply, query, { name: 'audit', item: AuditLine }, (page) =>
      listAudit(reader, { kinds, by, session, ...toPaging(page) }),
    );
  }
}

import { idIn, listOf, oneOf, OptionalField, seq } from '@ledger/rulebook';
import { Controller } from '@nestjs/common';
import { type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { DEFAULT_LIMIT, LimitedQuery, listShape, order, TextCursor } from '../http/queries.js';
import { CAMPAIGN, Route } from '../http/route.js';
import { ValidQuery } from '../http/validation.pipe.js';
import { CostlyWork } from '../limits/costly-work.js';
import { AUDIT_KINDS, type AuditKind, AuditLine } from './audit-line.js';
import { listAudit } from './audit.js';

class AuditQuery extends LimitedQuery {
  @TextCursor() after?: string;
  @OptionalField(order, '`desc` for newest first') order?: 'asc' | 'desc';
  @OptionalField(listOf(oneOf(AUDIT_KINDS), { min: 1, max: AUDIT_KINDS.length }), 'Only these kinds')
  kind?: readonly AuditKind[];
  @OptionalField(idIn('members'), 'Only what this member did; `admin` for the admin key') by?: string;
  @OptionalField(seq(), 'Only this session') session?: number;
}

@Controller()
export class AuditController {
  constructor(private readonly costly: CostlyWork) {}

  @Route({
    id: 'listAudit',
    method: 'GET',
    path: `${CAMPAIGN}/audit`,
    tag: 'History',
    summary:
      'Each use of power over the record that you may see: undos, rerolls, typed dice, corrections, gains, sheets and keys',
    access: 'member',
    query: AuditQuery,
    response: listShape(AuditLine),
  })
  list(@CurrentCampaign() context: CampaignContext, @ValidQuery() query: AuditQuery) {
    const { at, kind: kinds, by, session, after, limit = DEFAULT_LIMIT } = query;
    const filter = { kinds, by, session, after, limit, newestFirst: query.order === 'desc' };
    return this.costly.page(context, async () => listAudit(await context.read(at), filter));
  }
}

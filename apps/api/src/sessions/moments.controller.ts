import { listMoments, Moment } from '@ledger/projections';
import { OptionalField, seq, THE_PUBLIC } from '@ledger/rulebook';
import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { listShape, SeqListQuery, toPaging } from '../http/queries.js';
import { OnlyStarredField, SecretsField } from '../http/retelling.queries.js';
import { Costly } from '../limits/costly.js';
import { Operation, Tag } from '../openapi/operation.js';
import { getEventShapes } from '../openapi/shapes.js';

class MomentsQuery extends SeqListQuery {
  @OptionalField(seq(), 'Only this session') session?: number;
  @OnlyStarredField only?: 'starred';
  @SecretsField secrets?: boolean;
}

@Controller(CAMPAIGN)
@Tag('Sessions')
export class MomentsController {
  @Get('moments')
  @Costly('computation')
  @Operation({
    summary: 'The story an entry at a time, with its dice and changed numbers',
    description: 'It leaves out undone play and bookkeeping, and is safe for a shared screen.',
    response: (rulebook) =>
      listShape(Moment.extend({ events: z.array(getEventShapes(rulebook).listedEvent) }), z.int()),
  })
  async listMoments(@CurrentCampaign() context: CampaignContext, @Query() query: MomentsQuery) {
    const { at, session, only, secrets } = query;
    const reader = await context.read(at);
    return listMoments(secrets ? reader : reader.as(THE_PUBLIC), {
      ...toPaging(query),
      session,
      onlyStarred: only === 'starred',
    });
  }
}

import { listMoments, Moment } from '@ledger/projections';
import { OptionalField, type Rulebook, seq, THE_PUBLIC } from '@ledger/rulebook';
import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { listShape, SeqListQuery, toPaging } from '../http/queries.js';
import { OnlyStarredField, SecretsField } from '../http/retelling.queries.js';
import { Costly } from '../limits/costly.js';
import { answerList } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';
import { getEventShapes } from '../openapi/shapes.js';

class MomentsQuery extends SeqListQuery {
  @OptionalField(seq(), 'Only this session') session?: number;
  @OnlyStarredField only?: 'starred';
  @SecretsField secrets?: boolean;
}

const momentShape = (rulebook: Rulebook) =>
  Moment.extend({ events: z.array(getEventShapes(rulebook).listedEvent) });

@Controller(CAMPAIGN)
@Tag('Sessions')
export class MomentsController {
  @Get('moments')
  @Costly('computation')
  @Operation({
    summary: 'The story an entry at a time, with its dice and changed numbers',
    description: 'It leaves out undone play and bookkeeping, and is safe for a shared screen.',
    response: (rulebook) => listShape(momentShape(rulebook), z.int()),
  })
  async listMoments(@CurrentCampaign() context: CampaignContext, @Query() query: MomentsQuery) {
    const { at, session, only, secrets } = query;
    const reader = await context.read(at);
    const told = secrets ? reader : reader.as(THE_PUBLIC);
    return answerList(context.reply, query, { name: 'moments', item: momentShape(reader.rulebook) }, (page) =>
      listMoments(told, { ...toPaging(page), session, onlyStarred: only === 'starred' }),
    );
  }
}

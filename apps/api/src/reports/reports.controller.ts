import { Controller, Get, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { listShape, pagingOf } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { Operation, Tag } from '../openapi/operation.js';
import { accountFor } from './accounts.js';
import { DiceStats, diceStats } from './dice-stats.js';
import { DiceStatsQuery, StatementQuery } from './reports.queries.js';
import { StatementLine, statementOf } from './statement.js';

@Controller(CAMPAIGN)
export class ReportsController {
  @Get('characters/:id/statement')
  @Costly('list')
  @Tag('Characters')
  @Operation({
    summary: "Every change to one of a character's numbers, its cause, and the balance after it",
    response: listShape(StatementLine, z.int()),
  })
  async getStatement(
    @CurrentCampaign() context: CampaignContext,
    @Param('id') id: string,
    @Query() query: StatementQuery,
  ) {
    const reader = await context.read(query.at);
    const { head, viewer } = reader.viewerFilter;
    const character = reader.rulebook.aliasesFor(head.state, viewer)(id.toLowerCase());
    return statementOf(reader, { ...accountFor(reader, query.of), character }, pagingOf(query));
  }

  @Get('stats/dice')
  @Costly('computation')
  @Tag('History')
  @Operation({
    summary: 'Face counts, averages and a test of fairness for the rolls that you see, by die and by roller',
    response: DiceStats,
  })
  async getDiceStats(@CurrentCampaign() context: CampaignContext, @Query() query: DiceStatsQuery) {
    const { at, session, character, source, undone } = context.withIds(DiceStatsQuery, query);
    return diceStats(await context.read(at), { session, character, source, undone });
  }
}

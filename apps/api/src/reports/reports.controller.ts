import {
  DiceStats,
  diceStats,
  findAccount,
  listStatement,
  Luck,
  luckStats,
  StatementLine,
} from '@ledger/projections';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { listShape, toPaging } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { Operation, Tag } from '../openapi/operation.js';
import { DiceStatsQuery, LuckQuery, StatementQuery } from './reports.queries.js';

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
    return listStatement(reader, { ...findAccount(reader, query.of), character }, toPaging(query));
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

  @Get('stats/luck')
  @Costly('computation')
  @Tag('History')
  @Operation({
    summary: "Each player's luck year by year, in the rolls that you see, imported ones too",
    response: Luck,
  })
  async getLuck(@CurrentCampaign() context: CampaignContext, @Query() { at, source }: LuckQuery) {
    return luckStats(await context.read(at), source);
  }
}

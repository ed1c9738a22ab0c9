import { Controller, Param } from '@nestjs/common';
import { z } from 'zod';
import { type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { listShape, pagingOf } from '../http/queries.js';
import { CAMPAIGN, Route } from '../http/route.js';
import { ValidQuery } from '../http/validation.pipe.js';
import { CostlyWork } from '../limits/costly-work.js';
import { accountFor } from './accounts.js';
import { DiceStats, diceStats } from './dice-stats.js';
import { DiceStatsQuery, StatementQuery } from './reports.queries.js';
import { StatementLine, statementOf } from './statement.js';

@Controller()
export class ReportsController {
  constructor(private readonly costly: CostlyWork) {}

  @Route({
    id: 'getStatement',
    method: 'GET',
    path: `${CAMPAIGN}/characters/:id/statement`,
    tag: 'Characters',
    summary: "Every change to one of a character's numbers, its cause, and the balance after it",
    access: 'member',
    query: StatementQuery,
    response: listShape(StatementLine, z.int()),
  })
  statement(
    @CurrentCampaign() context: CampaignContext,
    @Param('id') id: string,
    @ValidQuery() query: StatementQuery,
  ) {
    return this.costly.page(context, async () => {
      const reader = await context.read(query.at);
      const { head, viewer } = reader.viewerFilter;
      const character = reader.rulebook.aliasesFor(head.state, viewer)(id.toLowerCase());
      return statementOf(reader, { ...accountFor(reader, query.of), character }, pagingOf(query));
    });
  }

  @Route({
    id: 'getDiceStats',
    method: 'GET',
    path: `${CAMPAIGN}/stats/dice`,
    tag: 'History',
    summary: 'Face counts, averages and a test of fairness for the rolls that you see, by die and by roller',
    access: 'member',
    query: DiceStatsQuery,
    response: DiceStats,
  })
  dice(
    @CurrentCampaign() context: CampaignContext,
    @ValidQuery() { at, session, character, source, undone }: DiceStatsQuery,
  ) {
    return this.costly.compute(context, async () =>
      diceStats(await context.read(at), { session, character, source, undone }),
    );
  }
}

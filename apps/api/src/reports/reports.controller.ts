import { readerAliases, takePage } from '@ledger/ledger';
import {
  DiceStats,
  diceStats,
  findAccount,
  listSeries,
  listStatement,
  Luck,
  luckStats,
  seriesCursor,
  SeriesPoint,
  StatementLine,
} from '@ledger/projections';
import { GM_ONLY } from '@ledger/rulebook';
import { findAnyCharacter, findCharacter, knownCharacter } from '@ledger/table';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { asCsv, costByFormat, firstOf } from '../history/csv.js';
import { DEFAULT_LIMIT, listShape, toPaging } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { Operation, Tag } from '../openapi/operation.js';
import { DiceStatsQuery, LuckQuery, SeriesQuery, StatementQuery } from './reports.queries.js';

const SERIES_COLUMNS = ['character', 'seq', 'at', 'session', 'value', 'max'] as const;

async function findPoints(context: CampaignContext, query: SeriesQuery) {
  const { at, of, character, per = 'entry', after, order } = context.withIds(SeriesQuery, query);
  const reader = await context.read(at);
  const { viewerFilter, state, position } = reader;
  const find = viewerFilter.seesAt(GM_ONLY, position) ? findAnyCharacter : findCharacter;
  // One who has since been undone is known at the position shown, and one who comes later is known today.
  if (character !== undefined && !find(state, character))
    knownCharacter({ state: viewerFilter.head.state, sender: viewerFilter.viewer }, character);
  return listSeries(reader, findAccount(reader, of, character), {
    per,
    after,
    newestFirst: order === 'desc',
  });
}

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
    const character = readerAliases(reader)(id.toLowerCase());
    return listStatement(reader, { ...findAccount(reader, query.of, character), character }, toPaging(query));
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

  @Get('series')
  @Costly(costByFormat(SeriesQuery))
  @Tag('Characters')
  @Operation({
    summary: 'A balance over time, for each character whose sheet you may read',
    response: listShape(SeriesPoint),
    produces: 'text/csv',
  })
  async getSeries(@CurrentCampaign() context: CampaignContext, @Query() query: SeriesQuery) {
    const { format, limit } = query;
    const points = await findPoints(context, query);
    if (format !== 'csv')
      return takePage(points, limit ?? DEFAULT_LIMIT, { item: (point) => point, cursor: seriesCursor });
    context.download('text/csv', 'series.csv');
    return asCsv(SERIES_COLUMNS, firstOf(points, limit), (point) =>
      SERIES_COLUMNS.map((column) => point[column]),
    );
  }
}

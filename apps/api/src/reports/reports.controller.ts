import { readerAliases, takePage } from '@ledger/ledger';
import {
  DiceStats,
  diceStats,
  FaceCount,
  faceCounts,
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
import { DEFAULT_LIMIT, listShape, toPaging } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { answerCsv, answerList, firstOf } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';
import { DiceStatsQuery, LuckQuery, SeriesQuery, StatementQuery } from './reports.queries.js';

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
    const account = { ...findAccount(reader, query.of, character), character };
    return answerList(context.reply, query, { name: 'statement', item: StatementLine }, (page) =>
      listStatement(reader, account, toPaging(page)),
    );
  }

  @Get('stats/dice')
  @Costly('computation')
  @Tag('History')
  @Operation({
    summary: 'Face counts, averages and a test of fairness for the rolls that you see, by die and by roller',
    description: 'As CSV it has a row for each roller, die and face.',
    response: DiceStats,
  })
  async getDiceStats(@CurrentCampaign() context: CampaignContext, @Query() query: DiceStatsQuery) {
    const { at, format, ...filter } = context.withIds(DiceStatsQuery, query);
    const reader = await context.read(at);
    if (format !== 'csv') return diceStats(reader, filter);
    const counts = faceCounts(reader, filter);
    return answerCsv(context.reply, { name: 'dice', item: FaceCount }, () => counts);
  }

  @Get('stats/luck')
  @Costly('computation')
  @Tag('History')
  @Operation({
    summary: "Each player's luck year by year, in the rolls that you see, imported ones too",
    response: Luck,
  })
  async getLuck(@CurrentCampaign() context: CampaignContext, @Query() { at, source, format }: LuckQuery) {
    const luck = await luckStats(await context.read(at), source);
    if (format !== 'csv') return luck;
    return answerCsv(context.reply, { name: 'luck', item: Luck.shape.rollers.element }, () =>
      firstOf(luck.rollers),
    );
  }

  @Get('series')
  @Costly('list')
  @Tag('Characters')
  @Operation({
    summary: 'A balance over time, for each character whose sheet you may read',
    response: listShape(SeriesPoint),
  })
  async getSeries(@CurrentCampaign() context: CampaignContext, @Query() query: SeriesQuery) {
    const { format, limit } = query;
    const points = await findPoints(context, query);
    if (format !== 'csv')
      return takePage(points, limit ?? DEFAULT_LIMIT, { item: (point) => point, cursor: seriesCursor });
    return answerCsv(context.reply, { name: 'series', item: SeriesPoint }, () => firstOf(points, limit));
  }
}

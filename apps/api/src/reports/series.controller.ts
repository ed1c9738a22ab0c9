import { takePage } from '@ledger/ledger';
import { findAccount, listSeries, seriesCursor, SeriesPoint } from '@ledger/projections';
import { characterId, oneOf, OptionalField } from '@ledger/rulebook';
import { knownCharacter, findCharacter } from '@ledger/table';
import { Controller, Get, Query } from '@nestjs/common';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { asCsv, costByFormat, FormatField, firstOf } from '../history/csv.js';
import { DEFAULT_LIMIT, LimitedQuery, listShape, order, TextCursor } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { Operation, Tag } from '../openapi/operation.js';
import { AccountField } from './reports.queries.js';

const COLUMNS = ['character', 'seq', 'at', 'session', 'value', 'max'] as const;

class SeriesQuery extends LimitedQuery {
  @AccountField of?: string;

  @OptionalField(
    oneOf(['entry', 'session']),
    'A point after each change, the default, or at the end of each session',
  )
  per?: 'entry' | 'session';

  @OptionalField(characterId, 'Only this character') character?: string;
  @TextCursor() after?: string;
  @OptionalField(order, '`desc` for newest first') order?: 'asc' | 'desc';
  @FormatField format?: 'json' | 'csv';
}

async function findPoints(context: CampaignContext, query: SeriesQuery) {
  const { at, of, character, per = 'entry', after, order } = context.withIds(SeriesQuery, query);
  const reader = await context.read(at);
  const { viewer, head } = reader.viewerFilter;
  // One who has since been undone is known at the position shown, and one who comes later is known today.
  if (character !== undefined && !findCharacter(reader.state, character))
    knownCharacter({ state: head.state, sender: viewer }, character);
  return listSeries(
    reader,
    { ...findAccount(reader, of), character },
    { per, after, newestFirst: order === 'desc' },
  );
}

@Controller(CAMPAIGN)
@Tag('Characters')
export class SeriesController {
  @Get('series')
  @Costly(costByFormat(SeriesQuery))
  @Operation({
    summary: 'A balance over time, for each character whose sheet you may read',
    response: listShape(SeriesPoint),
    produces: 'text/csv',
  })
  async getSeries(@CurrentCampaign() context: CampaignContext, @Query() query: SeriesQuery) {
    const { format, limit } = query;
    if (format !== 'csv')
      return takePage(await findPoints(context, query), limit ?? DEFAULT_LIMIT, {
        item: (point) => point,
        cursor: seriesCursor,
      });
    const points = firstOf(await findPoints(context, query), limit);
    context.download('text/csv', 'series.csv');
    return asCsv(COLUMNS, points, (point) => COLUMNS.map((column) => point[column]));
  }
}

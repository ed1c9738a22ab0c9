import { Change, diffViews, listEntries, listEvents, showEntry } from '@ledger/ledger';
import { findEventsWithChanges } from '@ledger/projections';
import { badField, CUSTOM_TYPE_HINT, isCustomPattern, readTypePattern, Rulebook } from '@ledger/rulebook';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { campaignSummary } from '../campaigns/campaign-view.js';
import { numberInPath } from '../http/path-params.js';
import { parseAt, AtQuery, listShape, toPaging } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { answerCsv, answerList, firstOf } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';
import { getEventShapes } from '../openapi/shapes.js';
import { EventLine, eventLines } from './event-lines.js';
import { DiffQuery, EntriesQuery, EventsQuery, filterOf } from './history.queries.js';

/** The names that some patterns stand for, such as `dice.rolled` or `trump.*`. One for custom events stands for itself. */
function namesMatching(
  patterns: readonly string[] | undefined,
  known: Iterable<string>,
  field: 'type' | 'command',
) {
  const noun = field === 'type' ? 'type of event' : 'command';
  const hint = field === 'type' ? `. ${CUSTOM_TYPE_HINT}` : '';
  const names = [...known];
  const matching = patterns?.flatMap((pattern) => {
    const wanted = pattern.toLowerCase();
    if (field === 'type' && isCustomPattern(wanted)) return wanted;
    const found = names.filter((name) =>
      wanted.endsWith('*') ? name.startsWith(wanted.slice(0, -1)) : name === wanted,
    );
    return found.length > 0
      ? found
      : badField(field, `"${pattern}" is not a ${noun}; /docs lists them${hint}`);
  });
  return matching && [...new Set(matching)];
}

@Controller(CAMPAIGN)
@Tag('History')
export class HistoryController {
  constructor(private readonly rulebook: Rulebook) {}

  @Get('entries')
  @Costly('list')
  @Operation({
    summary: 'The audit trail, with undone and sealed entries marked',
    response: (rulebook) => listShape(getEventShapes(rulebook).entry, z.int()),
  })
  async listEntries(@CurrentCampaign() context: CampaignContext, @Query() query: EntriesQuery) {
    const commands = namesMatching(query.command, this.rulebook.commands.keys(), 'command');
    const { undone, starred, streamed, after = 0 } = query;
    const filter = { ...filterOf(query), commands, undone, starred, streamed };
    const reader = await context.read(query.at);
    const head = reader.viewerFilter.head.seq;
    if (streamed && after > head) badField('after', `is past the head, which is ${head}`);
    const shape = { name: 'entries', item: getEventShapes(this.rulebook).entry };
    return answerList(context.reply, query, shape, (page) =>
      listEntries(reader, { ...filter, ...toPaging(page) }),
    );
  }

  @Get('entries/:seq')
  @Costly('list')
  @Operation({
    summary: 'The entry that an event belongs to',
    response: (rulebook) => getEventShapes(rulebook).entry,
  })
  async getEntry(
    @CurrentCampaign() context: CampaignContext,
    @Param('seq') seq: string,
    @Query() { at }: AtQuery,
  ) {
    return showEntry(await context.read(at), numberInPath('entry', seq));
  }

  @Get('events')
  @Costly('list')
  @Operation({
    summary: 'The events that you may see and that are not undone',
    response: (rulebook) => listShape(getEventShapes(rulebook).listedEvent, z.int()),
  })
  async listEvents(@CurrentCampaign() context: CampaignContext, @Query() query: EventsQuery) {
    const { character, type, format } = context.withIds(EventsQuery, query);
    const filter = {
      ...toPaging(query),
      ...filterOf(query),
      character,
      types: namesMatching(
        type?.map((one) => readTypePattern(one.toLowerCase(), this.rulebook)),
        this.rulebook.events.keys(),
        'type',
      ),
    };
    const reader = await context.read(query.at);
    if (format !== 'csv') return listEvents(reader, filter);
    const found = firstOf(findEventsWithChanges(reader, filter), query.limit);
    return answerCsv(context.reply, { name: 'events', item: EventLine }, () => eventLines(found, reader));
  }

  @Get('diff')
  @Costly('computation')
  @Operation({
    summary: 'What changed in the views between two positions',
    response: z.strictObject({
      from: z.int(),
      to: z.int(),
      changes: z.array(Change),
      next: z
        .string()
        .nullable()
        .describe('Pass it as `after`, with the same `from` and `to`, for more changes; null at the end'),
    }),
  })
  async getDiff(@CurrentCampaign() context: CampaignContext, @Query() query: DiffQuery) {
    const to = await context.read(query.to);
    const from = await to.at(parseAt(query.from));
    const readPage = ({ after }: DiffQuery) => diffViews(from, to, { campaign: campaignSummary }, after);
    if (query.format === 'csv')
      return answerList(context.reply, query, { name: 'diff', item: Change }, readPage);
    const { items, next } = await readPage(query);
    return { from: from.position, to: to.position, changes: items, next };
  }
}

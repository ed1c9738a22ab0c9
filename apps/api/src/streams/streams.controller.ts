import { continuesImport, spanOfSession } from '@ledger/ledger';
import { badField, type FieldType, OptionalField, seq, whole } from '@ledger/rulebook';
import { Controller, Get, Headers, Param, Query, Res, UseGuards } from '@nestjs/common';
import { isNumber } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { EVENT_STREAM } from '../http/fastify.js';
import { numberInPath } from '../http/path-params.js';
import { OnlyStarredField } from '../http/retelling.queries.js';
import { StreamLimitGuard } from '../limits/stream-limit.guard.js';
import { Operation, Tag } from '../openapi/operation.js';
import { EntrySender, LONGEST_PAUSE_MS } from './entry-sender.service.js';
import { EventStreams } from './event-streams.service.js';

const SPEED = { minimum: 0.1, maximum: 1_000_000 };

const speed: FieldType = {
  schema: () => ({ type: 'number', ...SPEED }),
  fromText: (typed) => Number(typed.replace(/x$/i, '')),
  validate: (value) =>
    isNumber(value) && value >= SPEED.minimum && value <= SPEED.maximum
      ? undefined
      : `must be a number from ${SPEED.minimum} to ${SPEED.maximum}`,
};

class StreamQuery {
  @OptionalField(seq(0), 'Start after this position, unless Last-Event-ID says where') after?: number;

  @OptionalField(whole(1, 3600), 'The most seconds between two heartbeats, to notice a held stream sooner')
  heartbeat?: number;
}

class ReplayQuery extends StreamQuery {
  @OptionalField(
    speed,
    `How many times faster than it was played; 1 by default. No pause is over ${LONGEST_PAUSE_MS} ms`,
  )
  speed?: number;

  @OnlyStarredField only?: 'starred';
}

function parseCursor(lastEventId: string | undefined, { after }: StreamQuery): number | undefined {
  if (!lastEventId) return after;
  return /^\d{1,15}$/.test(lastEventId)
    ? Number(lastEventId)
    : badField('Last-Event-ID', 'must be the seq of an entry');
}

const LAST_EVENT_ID_HEADER = { 'Last-Event-ID': 'The id of the last message received' };

@Controller(CAMPAIGN)
@UseGuards(StreamLimitGuard)
export class StreamsController {
  constructor(
    private readonly streams: EventStreams,
    private readonly sender: EntrySender,
  ) {}

  @Get('stream')
  @Tag('History')
  @Operation({
    summary: 'Every new entry, as it happens',
    description:
      'Each message is an Entry, with its seq as the id. Without a cursor the stream starts at the head.',
    headers: LAST_EVENT_ID_HEADER,
    produces: EVENT_STREAM,
  })
  async streamEntries(
    @CurrentCampaign() context: CampaignContext,
    @Query() query: StreamQuery,
    @Headers('last-event-id') lastEventId: string | undefined,
    @Res() reply: FastifyReply,
  ) {
    const head = (await context.read()).position;
    const cursor = parseCursor(lastEventId, query) ?? head;
    if (cursor > head)
      badField(lastEventId ? 'Last-Event-ID' : 'after', `is past the head, which is ${head}`);
    void this.sender.follow(context, this.streams.open(reply, cursor, query.heartbeat), cursor);
  }

  @Get('sessions/:number/replay')
  @Tag('Sessions')
  @Operation({
    summary: 'A session played back at its own pace',
    description: 'Each message is an Entry; undone ones are left out. An `end` event follows.',
    headers: LAST_EVENT_ID_HEADER,
    produces: EVENT_STREAM,
    otherStatuses: { 204: 'Nothing of the session is left after the cursor' },
  })
  async replaySession(
    @CurrentCampaign() context: CampaignContext,
    @Param('number') number: string,
    @Query() query: ReplayQuery,
    @Headers('last-event-id') lastEventId: string | undefined,
    @Res() reply: FastifyReply,
  ) {
    const reader = await context.read();
    const span = spanOfSession(reader, numberInPath('session', number));
    const after = Math.max(span.after, parseCursor(lastEventId, query) ?? 0);
    // 204 is how a server tells an EventSource not to reconnect.
    if (after >= span.upTo) await reply.status(204).send();
    else
      void this.sender.replay(context, this.streams.open(reply, after, query.heartbeat), {
        ...span,
        after,
        speed: query.speed ?? 1,
        isLeftOut: (entry) =>
          !reader.counts(entry.seq) ||
          continuesImport(entry, reader.rulebook) ||
          (query.only === 'starred' && !reader.viewerFilter.seesStar(entry, reader.position)),
      });
  }
}

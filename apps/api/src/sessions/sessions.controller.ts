import { listSessions, Recap, Session, showRecap, showSession, writeRecap } from '@ledger/projections';
import { type FieldType, OptionalField, THE_PUBLIC } from '@ledger/rulebook';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { isTimeZone } from 'class-validator';
import { z } from 'zod';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { numberInPath } from '../http/path-params.js';
import { AtQuery, listShape, NumberedQuery, toPaging } from '../http/queries.js';
import { SecretsField } from '../http/retelling.queries.js';
import { Costly } from '../limits/costly.js';
import { answerList } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';
import { Identity } from '../receipts/identity.js';
import { recapReceipt } from './recap-receipt.js';

const timeZone: FieldType = {
  schema: () => ({ type: 'string', examples: ['America/Chicago'] }),
  validate: (value) => (isTimeZone(value) ? undefined : 'must be a time zone, such as America/Chicago'),
};

class RecapQuery extends AtQuery {
  @SecretsField secrets?: boolean;
}

class MarkdownRecapQuery extends RecapQuery {
  @OptionalField(timeZone, "The table's time zone, for the date; UTC by default") timeZone?: string;
}

const SessionView = Session.meta({ id: 'Session' });

@Controller(`${CAMPAIGN}/sessions`)
@Tag('Sessions')
export class SessionsController {
  constructor(private readonly identity: Identity) {}

  @Get()
  @Costly('list')
  @Operation({
    summary: 'The sessions, with their bounds and totals',
    response: listShape(SessionView, z.int()),
  })
  async listSessions(@CurrentCampaign() context: CampaignContext, @Query() query: NumberedQuery) {
    const reader = await context.read(query.at);
    return answerList(context.reply, query, { name: 'sessions', item: Session }, (page) =>
      listSessions(reader, toPaging(page)),
    );
  }

  @Get(':number')
  @Costly('list')
  @Operation({ summary: "One session's summary, starred entries, bounds and totals", response: SessionView })
  async getSession(
    @CurrentCampaign() context: CampaignContext,
    @Param('number') number: string,
    @Query() { at }: AtQuery,
  ) {
    return showSession(await context.read(at), numberInPath('session', number));
  }

  @Get(':number/recap')
  @Costly('computation')
  @Operation({ summary: "A session's story, to paste into the group's chat", produces: 'text/markdown' })
  async getRecap(
    @CurrentCampaign() context: CampaignContext,
    @Param('number') number: string,
    @Query() { at, secrets, timeZone }: MarkdownRecapQuery,
  ) {
    const reader = await context.read(at);
    const session = numberInPath('session', number);
    const recap = await writeRecap(secrets ? reader : reader.as(THE_PUBLIC), session, timeZone);
    const receipt = await recapReceipt(this.identity, context.campaignId, reader, session);
    context.reply.type('text/markdown; charset=utf-8');
    return recap + receipt;
  }

  @Get(':number/recap.json')
  @Costly('computation')
  @Operation({ summary: "A session's summary, highlights and story, as plain text in JSON", response: Recap })
  async getRecapAsJson(
    @CurrentCampaign() context: CampaignContext,
    @Param('number') number: string,
    @Query() { at, secrets }: RecapQuery,
  ) {
    const reader = await context.read(at);
    return showRecap(secrets ? reader : reader.as(THE_PUBLIC), numberInPath('session', number));
  }
}

import { listSessions, Session, showSession } from '@ledger/ledger';
import { THE_PUBLIC } from '@ledger/rulebook';
import { Controller, Param } from '@nestjs/common';
import { z } from 'zod';
import { type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { numberInPath } from '../http/path-numbers.js';
import { AtQuery, listShape, NumberedQuery, pagingOf } from '../http/queries.js';
import { CAMPAIGN, Route } from '../http/route.js';
import { ValidQuery } from '../http/validation.pipe.js';
import { CostlyWork } from '../limits/costly-work.js';
import { Identity } from '../receipts/identity.js';
import { recapReceipt } from './recap-receipt.js';
import { recapOf } from './recap.js';
import { RecapQuery } from './sessions.queries.js';

const SessionView = Session.meta({ id: 'Session' });

const route = { method: 'GET', tag: 'Sessions', access: 'member' } as const;

@Controller()
export class SessionsController {
  constructor(
    private readonly costly: CostlyWork,
    private readonly identity: Identity,
  ) {}

  @Route({
    ...route,
    id: 'listSessions',
    path: `${CAMPAIGN}/sessions`,
    summary: 'The sessions, with their bounds and totals',
    query: NumberedQuery,
    response: listShape(SessionView, z.int()),
  })
  list(@CurrentCampaign() context: CampaignContext, @ValidQuery() query: NumberedQuery) {
    return this.costly.page(context, async () => listSessions(await context.read(query.at), pagingOf(query)));
  }

  @Route({
    ...route,
    id: 'getSession',
    path: `${CAMPAIGN}/sessions/:number`,
    summary: "One session's bounds and totals",
    query: AtQuery,
    response: SessionView,
  })
  show(
    @CurrentCampaign() context: CampaignContext,
    @Param('number') number: string,
    @ValidQuery() { at }: AtQuery,
  ) {
    return this.costly.page(context, async () =>
      showSession(await context.read(at), numberInPath('session', number)),
    );
  }

  @Route({
    ...route,
    id: 'getRecap',
    path: `${CAMPAIGN}/sessions/:number/recap`,
    summary: "A session's story, to paste into the group's chat",
    query: RecapQuery,
    download: 'text/markdown',
  })
  recap(
    @CurrentCampaign() context: CampaignContext,
    @Param('number') number: string,
    @ValidQuery() { at, secrets, timeZone }: RecapQuery,
  ) {
    return this.costly.compute(context, async () => {
      const reader = await context.read(at);
      const recap = await recapOf(
        secrets ? reader : reader.as(THE_PUBLIC),
        numberInPath('session', number),
        timeZone,
      );
      const receipt = await recapReceipt(
        this.identity,
        context.campaignId,
        reader,
        numberInPath('session', number),
      );
      context.reply.type('text/markdown; charset=utf-8');
      return recap + receipt;
    });
  }
}

import { oneOf, OptionalField } from '@ledger/rulebook';
import { Controller, Get, Query } from '@nestjs/common';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { AtQuery } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { Operation, Tag } from '../openapi/operation.js';
import { Luck, luckOf } from './luck.js';

class LuckQuery extends AtQuery {
  @OptionalField(
    oneOf(['server', 'table', 'imported']),
    "Only the server's dice, real ones, or imported rolls",
  )
  source?: string;
}

@Controller(CAMPAIGN)
@Tag('History')
export class LuckController {
  @Get('stats/luck')
  @Costly('computation')
  @Operation({
    summary: "Each player's luck year by year, in the rolls that you see, imported ones too",
    response: Luck,
  })
  async getLuck(@CurrentCampaign() context: CampaignContext, @Query() { at, source }: LuckQuery) {
    return luckOf(await context.read(at), source);
  }
}

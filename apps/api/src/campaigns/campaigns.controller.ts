import { descendantsOf, Ledger, takePage } from '@ledger/ledger';
import { badField, forbid, id, OptionalField, readInput, Rulebook, unknown } from '@ledger/rulebook';
import { Body, Controller, Delete, Get, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Access } from '../auth/access.js';
import { type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { IDEMPOTENCY_HEADER, moveReplayedToHeader, readIdempotency } from '../http/idempotency.js';
import { AtQuery, DEFAULT_LIMIT, listShape, TextCursorQuery } from '../http/queries.js';
import { answerList } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';
import {
  CampaignView,
  CreatedCampaignView,
  ListedCampaign,
  listedForAdmin,
  showCampaign,
} from './campaign-view.js';
import { DeletionQuery, forksToDelete } from './deletion.js';

class CampaignsQuery extends TextCursorQuery {
  @OptionalField(id, "For the admin key: only this campaign's forks, and the forks of those")
  forksOf?: string;
}

@Controller('/v1/campaigns')
@Tag('Campaigns')
export class CampaignsController {
  constructor(
    private readonly ledger: Ledger,
    private readonly rulebook: Rulebook,
  ) {}

  @Post()
  @Access('admin')
  @Operation({
    summary: 'Create a campaign',
    headers: IDEMPOTENCY_HEADER,
    body: ({ newCampaignInput }) => newCampaignInput,
    response: CreatedCampaignView,
  })
  async createCampaign(@Body() body: unknown, @Res({ passthrough: true }) reply: FastifyReply) {
    const input = readInput(this.rulebook.newCampaignInput, body);
    return moveReplayedToHeader(reply, await this.ledger.factory.create(input, readIdempotency(reply)));
  }

  @Get()
  @Access('any')
  @Operation({
    summary: "Every campaign for the admin key, and its own for a member's",
    response: listShape(ListedCampaign),
  })
  listCampaigns(@Res({ passthrough: true }) reply: FastifyReply, @Query() query: CampaignsQuery) {
    return answerList(reply, query, { name: 'campaigns', item: ListedCampaign }, (page) =>
      this.pageOfCampaigns(reply.request.campaignContext, page),
    );
  }

  private async pageOfCampaigns(
    context: CampaignContext | null,
    { after, forksOf, limit = DEFAULT_LIMIT }: CampaignsQuery,
  ) {
    if (context) {
      if (forksOf !== undefined)
        forbid('admin-only', "forksOf needs the admin key. A member finds forks at the campaign's /forks.");
      const { id, name, archived } = showCampaign(await context.read());
      return { items: [{ id, name, archived }], next: null };
    }
    const listings = await (forksOf === undefined ? this.ledger.listings(after) : this.forks(forksOf, after));
    const { items, next } = await takePage(listings, limit, {
      item: async (listing) => {
        const summary = await this.ledger.summaryOf(listing);
        return summary ? [listedForAdmin(listing, summary)] : [];
      },
      cursor: ({ id }) => id,
    });
    return { items: items.flat(), next };
  }

  @Get(':campaign')
  @Access('member-or-admin')
  @Operation({ summary: 'A campaign, and who you are in it', response: CampaignView })
  async getCampaign(@CurrentCampaign() context: CampaignContext, @Query() { at }: AtQuery) {
    return showCampaign(await context.read(at));
  }

  @Delete(':campaign')
  @HttpCode(204)
  @Access('admin')
  @Operation({
    summary: 'Erase a campaign for good',
    description:
      'It answers once the campaign is erased. Its keys, live streams and webhooks end, and its id is never given again. If it has forks, `forks` must say what becomes of them.',
  })
  async deleteCampaign(@Param('campaign') inPath: string, @Query() query: DeletionQuery) {
    const { confirm } = query;
    if (confirm !== inPath.toLowerCase()) badField('confirm', 'must be the id of the campaign in the path');
    await this.ledger.eraser.delete(confirm, await forksToDelete(this.ledger, query));
  }

  private async forks(original: string, after: string | undefined) {
    const forks = new Set((await descendantsOf(this.ledger, original)) ?? unknown('campaign', original));
    return (await this.ledger.listings(after)).filter(({ id }) => forks.has(id));
  }
}

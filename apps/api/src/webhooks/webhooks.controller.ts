import { addWebhook, deleteWebhook, resumeWebhook } from '@ledger/rulebook';
import { Body, Controller, Delete, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { Sends } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import {
  IDEMPOTENCY_HEADER,
  markIfReplayed,
  moveReplayedToHeader,
  readIdempotency,
} from '../http/idempotency.js';
import { idInPath } from '../http/path-params.js';
import { AtQuery, listShape, SeqListQuery } from '../http/queries.js';
import { Operation, Tag } from '../openapi/operation.js';
import { AddedWebhook, WebhookTest, WebhookView } from './webhook-view.js';
import { NewWebhookInput } from './webhooks.inputs.js';
import { WebhooksService } from './webhooks.service.js';

const parseWebhookId = (typed: string) => idInPath('webhook', typed);

@Controller(`${CAMPAIGN}/webhooks`)
@Tag('Webhooks')
export class WebhooksController {
  constructor(private readonly webhooks: WebhooksService) {}

  @Post()
  @Sends(addWebhook)
  @Operation({
    summary: 'Send each new entry to a URL',
    description: 'Everyone sees that a webhook was added, and nobody where it goes.',
    headers: IDEMPOTENCY_HEADER,
    response: AddedWebhook,
  })
  async addWebhook(@CurrentCampaign() context: CampaignContext, @Body() input: NewWebhookInput) {
    return moveReplayedToHeader(context.reply, await this.webhooks.add(context, input));
  }

  @Get()
  @Operation({
    summary: 'The webhooks, and how their delivery stands',
    response: listShape(WebhookView, z.int()),
  })
  listWebhooks(@CurrentCampaign() context: CampaignContext, @Query() query: SeqListQuery) {
    return this.webhooks.list(context, query);
  }

  @Get(':id')
  @Operation({ summary: 'One webhook, and how its delivery stands', response: WebhookView })
  getWebhook(@CurrentCampaign() context: CampaignContext, @Param('id') id: string, @Query() { at }: AtQuery) {
    return this.webhooks.show(context, parseWebhookId(id), at);
  }

  @Post(':id/test')
  @HttpCode(200)
  @Operation({ summary: 'Send a test message now, and say how it went', response: WebhookTest })
  testWebhook(@CurrentCampaign() context: CampaignContext, @Param('id') id: string) {
    return this.webhooks.test(context, parseWebhookId(id));
  }

  @Post(':id/resume')
  @HttpCode(200)
  @Operation({
    summary: 'Have a paused or waiting webhook go on at once, from where it stopped',
    headers: IDEMPOTENCY_HEADER,
    response: WebhookView,
  })
  async resumeWebhook(@CurrentCampaign() context: CampaignContext, @Param('id') id: string) {
    const [webhook, idempotencyKey] = [parseWebhookId(id), readIdempotency(context.reply)?.key];
    const { replayed } = await context.send({ command: resumeWebhook, input: { webhook }, idempotencyKey });
    markIfReplayed(context.reply, replayed);
    return this.webhooks.show(context, webhook);
  }

  @Delete(':id')
  @HttpCode(204)
  @Operation({ summary: 'End a webhook' })
  async deleteWebhook(@CurrentCampaign() context: CampaignContext, @Param('id') id: string) {
    await context.send({ command: deleteWebhook, input: { webhook: parseWebhookId(id) } });
  }
}

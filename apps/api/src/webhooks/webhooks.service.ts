import { randomUUID } from 'node:crypto';
import { idempotencyKeyReused, type Reader } from '@ledger/ledger';
import {
  addWebhook,
  badField,
  campaign,
  findWebhook,
  forbid,
  type Input,
  lookup,
  Rulebook,
  unknown,
  unmatchedPattern,
  type Webhook,
  webhookIdAt,
  webhooksIn,
} from '@ledger/rulebook';
import type { EventStore } from '@ledger/store';
import { Inject, Injectable } from '@nestjs/common';
import type { CampaignContext } from '../auth/campaign-context.js';
import { idempotencyOf } from '../http/idempotency.js';
import type { SeqOrTime } from '../http/queries.js';
import { pageBySeq, type SeqListQuery } from '../http/seq-lists.js';
import { Allowance, MINUTE_MS } from '../limits/allowance.js';
import { STORE } from '../storage/storage.module.js';
import { Dispatchers } from './delivery/dispatchers.service.js';
import { endpointOf } from './delivery/endpoint-of.js';
import { progressOf } from './delivery/progress.js';
import { ProgressStream } from './delivery/progress-stream.js';
import { isDiscordUrl } from './formats/discord-url.js';
import { FORMATS } from './formats/index.js';
import { newSecret } from './formats/standard.js';
import { failureIn } from './network/answers.js';
import { WebhookClient } from './network/webhook-client.js';
import { showWebhook } from './webhook-view.js';
import type { NewWebhookInput } from './webhooks.inputs.js';

const TESTS_A_MINUTE = 20;

async function readAsGm(context: CampaignContext, at?: SeqOrTime): Promise<Reader> {
  const reader = await context.read(at);
  if (reader.viewerFilter.viewer.role !== 'gm') forbid('gm-only', 'Only the GM manages webhooks.');
  return reader;
}

/** Delivery has no past to show, so an earlier moment only leaves out the webhooks that were added after it. */
const webhooksOf = ({ viewerFilter, moment }: Reader): Webhook[] =>
  webhooksIn(viewerFilter.head.state).filter(({ seq }) => seq <= moment.seq);

/** What a GM does with webhooks. Sending them their entries is the dispatchers' job. */
@Injectable()
export class WebhooksService {
  /** A test writes nothing, so without a limit it would be a free way to flood somebody else's server. */
  private readonly tests = new Allowance({
    amount: TESTS_A_MINUTE,
    windowMs: MINUTE_MS,
    code: 'rate-limited',
    cause: `This campaign is over its limit of ${TESTS_A_MINUTE} tests of webhooks a minute.`,
  });

  constructor(
    private readonly rulebook: Rulebook,
    @Inject(STORE) private readonly store: EventStore,
    private readonly client: WebhookClient,
    private readonly dispatchers: Dispatchers,
  ) {}

  async add(context: CampaignContext, { url: typed, ...settings }: Input<NewWebhookInput>) {
    const url = new URL(typed);
    const misspelt = unmatchedPattern(settings.types ?? [], [...this.rulebook.events.keys()]);
    if (misspelt) badField('types', `has "${misspelt}", which is no type of event; /docs lists them`);
    if (!(await this.client.allowedAddressesOf(url)))
      badField(
        'url',
        'must have a host that resolves to a public address. Check its spelling. Whoever runs the server can allow other addresses with --webhooks-allow',
      );
    await this.dispatchers.register(context.campaign.projection.log.stream);
    const { entry, replayed } = await context.send({
      command: addWebhook,
      input: { ...settings, format: settings.format ?? (isDiscordUrl(url) ? 'discord' : 'standard') },
      webhook: { url: url.href, secret: newSecret() },
      idempotencyKey: idempotencyOf(context.reply)?.key,
    });
    const stored = entry.private?.webhook;
    // The URL is no part of the command, so the write path has not compared it with the first request's.
    if (!stored || !('url' in stored) || stored.url !== url.href) throw idempotencyKeyReused();
    return { id: webhookIdAt(entry.seq), secret: stored.secret, replayed };
  }

  async list(context: CampaignContext, query: SeqListQuery) {
    const reader = await readAsGm(context, query.at);
    return pageBySeq(webhooksOf(reader), query, await this.viewsIn(context));
  }

  async show(context: CampaignContext, id: string, at?: SeqOrTime) {
    const webhook =
      webhooksOf(await readAsGm(context, at)).find((one) => one.id === id) ?? unknown('webhook', id);
    return (await this.viewsIn(context))(webhook);
  }

  /** Sends a message of its own, out of turn. It moves no cursor, and its failure pauses nothing. */
  async test(context: CampaignContext, id: string) {
    const { state } = (await readAsGm(context)).moment;
    const webhook = findWebhook(state, id) ?? unknown('webhook', id);
    this.tests.take(context.origin);
    const format = FORMATS[webhook.format];
    const message = {
      id: `msg_test_${randomUUID()}`,
      body: format.test(campaign.of(state), webhook, new Date()),
    };
    const post = format.post(message, await endpointOf(context.campaign, webhook), new Date());
    const failure = failureIn(await this.client.post(post, context.closed), new Date());
    return { delivered: !failure, failure: failure ?? null };
  }

  private async viewsIn({ campaign: open }: CampaignContext) {
    const saved = await new ProgressStream(this.store, open.projection.log.stream).read();
    return async (webhook: Webhook) =>
      showWebhook(
        webhook,
        await endpointOf(open, webhook),
        progressOf(webhook, lookup(saved.webhooks, webhook.id)),
      );
  }
}

import { randomUUID } from 'node:crypto';
import { idempotencyKeyReused, KeyedLock, type Reader } from '@ledger/ledger';
import {
  addWebhook,
  badField,
  CUSTOM_TYPE_HINT,
  isCustomPattern,
  readTypePattern,
  campaign,
  findWebhook,
  forbid,
  type Input,
  lookup,
  Refusal,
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
import { readIdempotency } from '../http/idempotency.js';
import { pageBySeq } from '../http/pagination.js';
import type { SeqListQuery, SeqOrTime } from '../http/queries.js';
import { RateLimit } from '../http/rate-limit.js';
import { answerList } from '../lists/answer-list.js';
import { STORE } from '../storage/storage.module.js';
import { attempt } from './delivery/attempt.js';
import { Dispatchers } from './delivery/dispatchers.service.js';
import { currentProgress } from './delivery/progress.js';
import { ProgressStream } from './delivery/progress-stream.js';
import { EndpointStream, findEndpoint, readEndpoint } from './endpoints/endpoint-stream.js';
import { isDiscordUrl } from './formats/discord-url.js';
import { FORMATS } from './formats/index.js';
import { newSecret } from './formats/standard.js';
import { WebhookClient } from './network/webhook-client.js';
import { showWebhook, WebhookView } from './webhook-view.js';
import type { NewWebhookInput } from './webhooks.inputs.js';

const TESTS_A_MINUTE = 20;

/** Lists today's webhooks. Reading at an earlier position only leaves out those that were added after it. */
const listWebhooks = ({ viewerFilter, position }: Reader): Webhook[] =>
  webhooksIn(viewerFilter.head.state).filter(({ seq }) => seq <= position);

/** What a GM does with webhooks. Sending them their entries is the dispatchers' job. */
@Injectable()
export class WebhooksService {
  /** A test writes nothing, so without a limit it would be a free way to flood somebody else's server. */
  private readonly tests = new RateLimit({
    amount: TESTS_A_MINUTE,
    code: 'rate-limited',
    cause: `This campaign is over its limit of ${TESTS_A_MINUTE} tests of webhooks a minute.`,
  });

  /** Webhooks are added to a campaign one at a time, so that few endpoints ever wait for their entries. */
  private readonly adding = new KeyedLock();

  constructor(
    private readonly rulebook: Rulebook,
    @Inject(STORE) private readonly store: EventStore,
    private readonly client: WebhookClient,
    private readonly dispatchers: Dispatchers,
  ) {}

  async add(context: CampaignContext, { url: typed, ...sent }: Input<NewWebhookInput>) {
    const url = new URL(typed);
    const types = sent.types?.map((one) => readTypePattern(one, this.rulebook));
    const settings = { ...sent, ...(types && { types }) };
    const defined = (types ?? []).filter((pattern) => !isCustomPattern(pattern));
    const misspelt = unmatchedPattern(defined, [...this.rulebook.events.keys()]);
    if (misspelt)
      badField(
        'types',
        `has "${misspelt}", which is no type of event. Types look like "dice.rolled" and "session.*", and the API reference at /docs lists them. ${CUSTOM_TYPE_HINT}`,
      );
    if (!(await this.client.resolveIfAllowed(url)))
      badField(
        'url',
        'must have a host that resolves to a public address. Check its spelling. Whoever runs the server can allow other addresses with --webhooks-allow',
      );
    const input = { ...settings, format: settings.format ?? (isDiscordUrl(url) ? 'discord' : 'standard') };
    const { entry, replayed } = await this.adding.run(context.campaignId, () =>
      this.sendWithEndpoint(context, input, url),
    );
    const id = webhookIdAt(entry.seq);
    const endpoints = await new EndpointStream(this.store, context.campaign.stream).read();
    const stored = findEndpoint(entry, endpoints) ?? unknown('webhook', id);
    // The URL is no part of the command, so the write path has not compared it with the first request's.
    if (stored.url !== url.href) throw idempotencyKeyReused();
    return { id, secret: stored.secret, replayed };
  }

  async list(context: CampaignContext, query: SeqListQuery) {
    const { webhooks, toView } = await this.readWithEndpoints(context, query.at);
    return answerList(context.reply, query, { name: 'webhooks', item: WebhookView }, (page) =>
      pageBySeq(webhooks, page, toView),
    );
  }

  async show(context: CampaignContext, id: string, at?: SeqOrTime) {
    const { webhooks, toView } = await this.readWithEndpoints(context, at);
    return toView(webhooks.find((one) => one.id === id) ?? unknown('webhook', id));
  }

  /** Sends a test message at once. It does not move the webhook's cursor, and a failure does not pause the webhook. */
  async test(context: CampaignContext, id: string) {
    const { reader, endpoints } = await this.readWithEndpoints(context);
    const { state } = reader;
    const webhook = findWebhook(state, id) ?? unknown('webhook', id);
    this.tests.take(context.origin);
    const format = FORMATS[webhook.format];
    const message = {
      id: `msg_test_${randomUUID()}`,
      body: format.test(campaign.of(state), webhook, new Date()),
    };
    const endpoint = await readEndpoint(reader, webhook, endpoints);
    const { failure } = await attempt(this.client, { format, endpoint }, message, context.closed);
    return { delivered: !failure, failure: failure ?? null };
  }

  private async sendWithEndpoint(context: CampaignContext, input: object, { href }: URL) {
    const { stream } = context.campaign;
    await this.dispatchers.register(stream);
    const endpoints = new EndpointStream(this.store, stream);
    const endpoint = await endpoints.add({ url: href, secret: newSecret() });
    const takeBack = () => endpoints.remove(endpoint).finally(() => this.dispatchers.recheck(stream));
    const idempotencyKey = readIdempotency(context.reply)?.key;
    const sent = await context
      .send({ command: addWebhook, input, webhook: { endpoint }, idempotencyKey })
      .catch(async (error: unknown) => {
        // After a failure that is no refusal, the entry may still be stored. `EndpointEraser` removes the endpoint if
        // it is not.
        if (error instanceof Refusal) await takeBack();
        else this.dispatchers.recheck(stream);
        throw error;
      });
    if (sent.replayed) await takeBack();
    return sent;
  }

  /** A webhook may be added or erased meanwhile, so the endpoints are read both before and after the campaign. */
  private async readWithEndpoints(context: CampaignContext, at?: SeqOrTime) {
    const { stream } = context.campaign;
    const stored = new EndpointStream(this.store, stream);
    const before = await stored.read();
    const reader = await context.read(at);
    if (reader.viewerFilter.viewer.role !== 'gm') forbid('gm-only', 'Only the GM manages webhooks.');
    const endpoints = { byId: { ...before.byId, ...(await stored.read()).byId } };
    const saved = await new ProgressStream(this.store, stream).read();
    const toView = async (webhook: Webhook) =>
      showWebhook(
        webhook,
        await readEndpoint(reader, webhook, endpoints),
        currentProgress(webhook, lookup(saved.webhooks, webhook.id)),
      );
    return { reader, endpoints, webhooks: listWebhooks(reader), toView };
  }
}

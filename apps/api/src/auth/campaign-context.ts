import {
  type Campaign,
  type CommandResult,
  type Credential,
  type QueuedCommand,
  type Reader,
  readerAliases,
  type ShownEntry,
  type Tolerance,
  ViewerFilter,
} from '@ledger/ledger';
import { type InputClass, Refusal, resolveFields, type Viewer } from '@ledger/rulebook';
import { createParamDecorator } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { SEQ_HEADER } from '../http/etags.js';
import { onceClosed, getRequest } from '../http/fastify.js';
import { parseAt, type SeqOrTime } from '../http/queries.js';
import type { MemberCaller } from './caller.js';

export const CAMPAIGN = '/v1/campaigns/:campaign';

const RESPONSE_CLOSED = new Refusal('malformed', 'bad-request', 'The caller has gone.');

/** The campaign that a request is about, as its caller may use it. */
export class CampaignContext {
  readonly campaignId: string;
  /** The id that rate limits are counted under. A campaign's forks share it. */
  readonly origin: string;
  readonly campaign: Campaign;
  /** Who the key belonged to on arrival. Reading and sending both check it again. */
  readonly viewer: Viewer;
  private closing: AbortController | undefined;

  constructor(
    access: Pick<MemberCaller, 'campaignId' | 'origin' | 'campaign' | 'viewer'>,
    readonly credential: Credential,
    readonly reply: FastifyReply,
  ) {
    this.campaignId = access.campaignId;
    this.origin = access.origin;
    this.campaign = access.campaign;
    this.viewer = access.viewer;
  }

  /** Aborts once the response has been sent or the caller has gone. A costly route's readers stop then. */
  get closed(): AbortSignal {
    if (!this.closing) {
      const closing = (this.closing = new AbortController());
      onceClosed(this.reply, () => closing.abort(RESPONSE_CLOSED));
    }
    return this.closing.signal;
  }

  /** Reads the campaign as it stood at `at`, or now, and names that position in the Ledger-Seq header. */
  async read(at?: SeqOrTime, tolerance?: Tolerance): Promise<Reader> {
    const present = await this.campaign.read(this.credential, { ...tolerance, signal: this.closing?.signal });
    const reader = at === undefined ? present : await present.at(parseAt(at));
    this.reply.header(SEQ_HEADER, reader.position);
    return reader;
  }

  /** A validated query, with a character's id in place of each alias. */
  withIds<Query extends object>(type: InputClass<Query>, query: Query): Query {
    return resolveFields(type, query, readerAliases(this.campaign.readAs(this.viewer))) as Query;
  }

  /** Sends a command. The result comes with a reader of the campaign as the sender now sees it. */
  async send(
    queued: Omit<QueuedCommand, 'credential'>,
    credential = this.credential,
  ): Promise<CommandResult & { readonly reader: Reader }> {
    const result = await this.campaign.submit({ credential, ...queued });
    const { entry, sender, replayed } = result;
    this.reply.header(SEQ_HEADER, entry.seq);
    return { entry, sender, replayed, reader: this.campaign.readAs(sender) };
  }

  /** Filters a command's entry for its sender. */
  answer(result: CommandResult): ShownEntry {
    const { timeline, head } = this.campaign.aggregate;
    return ViewerFilter.forAnswer(timeline, head, result).shown(result.entry);
  }
}

/** Offers the response as a file. Its name starts with the campaign's id, which is safe in a header. The key may be in the URL, so no proxy may keep it. */
export function offerFile(reply: FastifyReply, contentType: string, name: string): void {
  const { campaignContext } = reply.request;
  const fileName = campaignContext ? `${campaignContext.campaignId}-${name}` : name;
  reply
    .type(contentType)
    .header('cache-control', 'no-store')
    .header('content-disposition', `attachment; filename="${fileName}"`);
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the authorization guard. */
    campaignContext: CampaignContext | null;
  }
}

/** A handler's parameter for the {@link CampaignContext}. It is null for the admin key on a route that names no campaign. */
export const CurrentCampaign = createParamDecorator((_, execution) => getRequest(execution).campaignContext);

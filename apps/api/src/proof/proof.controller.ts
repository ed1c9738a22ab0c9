import { Readable } from 'node:stream';
import { exportLedger, forkLedger, importLedger, Ledger, Verification, verifyStored } from '@ledger/ledger';
import { id, name, OptionalField } from '@ledger/rulebook';
import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Access } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign, offerFile } from '../auth/campaign-context.js';
import { EvenIfRulesMissing } from '../auth/missing-rules.guard.js';
import { CreatedCampaignView } from '../campaigns/campaign-view.js';
import { streamUpload, Upload } from '../http/bodies.js';
import { IDEMPOTENCY_HEADER, moveReplayedToHeader, readIdempotency } from '../http/idempotency.js';
import { AtQuery, seqOrTime, type SeqOrTime } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { Operation, Tag } from '../openapi/operation.js';
import { ForkLimit } from './fork-limit.js';

class ImportQuery {
  @OptionalField(id, "The campaign's id here; by default the one it had, if that is free") id?: string;
}

class ForkInput {
  @OptionalField(id, 'Derived from the name if left out') id?: string;
  @OptionalField(name, "The fork's name") name?: string;
  @OptionalField(seqOrTime, 'Where to branch off: a seq or an ISO time. The present by default')
  at?: SeqOrTime;
}

const JSON_LINES = 'application/x-ndjson';

@Controller()
@Tag('Proof and copies')
export class ProofController {
  constructor(
    private readonly ledger: Ledger,
    private readonly forkLimit: ForkLimit,
  ) {}

  @Get(`${CAMPAIGN}/verification`)
  @Access('member-or-admin')
  @EvenIfRulesMissing()
  @Costly('computation')
  @Operation({
    summary: 'Check the chain, the dice and the rules, as far as you can see',
    response: Verification,
  })
  async getVerification(@CurrentCampaign() context: CampaignContext, @Query() { at }: AtQuery) {
    return verifyStored(await context.read(at, { evenIfDamaged: true, evenIfRulesMissing: true }));
  }

  @Get(`${CAMPAIGN}/export`)
  @Access('member-or-admin')
  @EvenIfRulesMissing()
  @Costly('download')
  @Operation({
    summary: 'The ledger as JSON Lines, as you may see it; whole for the admin key',
    description:
      'A campaign whose game is missing can still be exported. With `at`, so can a damaged one, up to the damage.',
    produces: JSON_LINES,
  })
  async exportCampaign(@CurrentCampaign() context: CampaignContext, @Query() { at }: AtQuery) {
    const reader = await context.read(at, { evenIfDamaged: at !== undefined, evenIfRulesMissing: true });
    const chunks = await exportLedger(reader);
    offerFile(context.reply, `${JSON_LINES}; charset=utf-8`, `${reader.position}.jsonl`);
    return Readable.from(chunks, { objectMode: false });
  }

  @Post('/v1/imports')
  @Access('admin')
  @Upload(JSON_LINES)
  @Operation({
    summary: 'Make a campaign from a whole export, once all of it has been verified',
    headers: IDEMPOTENCY_HEADER,
    response: CreatedCampaignView,
  })
  async importCampaign(@Res({ passthrough: true }) reply: FastifyReply, @Query() { id }: ImportQuery) {
    const options = { id, idempotency: readIdempotency(reply) };
    return moveReplayedToHeader(reply, await importLedger(this.ledger, streamUpload(reply.request), options));
  }

  @Post(`${CAMPAIGN}/forks`)
  @Costly('computation')
  @Operation({
    summary: 'Start a new campaign on a copy of this one, from any position',
    headers: IDEMPOTENCY_HEADER,
    response: CreatedCampaignView,
  })
  async forkCampaign(@CurrentCampaign() context: CampaignContext, @Body() request: ForkInput) {
    const reader = await context.read(request.at);
    const fork = await forkLedger(this.ledger, reader, request, {
      idempotency: readIdempotency(context.reply),
      beforeCopying: () => this.forkLimit.take(context, reader),
    });
    return moveReplayedToHeader(context.reply, fork);
  }
}

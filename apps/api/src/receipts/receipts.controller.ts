import { refuse } from '@ledger/rulebook';
import type { Statement } from '@ledger/witness';
import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { Access } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { AtQuery } from '../http/queries.js';
import { Operation, Tag } from '../openapi/operation.js';
import { hasIntactEntry } from './has-intact-entry.js';
import { Identity } from './identity.js';
import { DenialQuery } from './receipts.queries.js';

const IdentityView = z
  .strictObject({
    name: z.string().describe("The key's name, as signatures give it"),
    verifierKey: z.string().describe('The public key, as NAME+ID+KEY'),
  })
  .meta({ id: 'Identity' });

@Controller()
@Tag('Proof and copies')
export class ReceiptsController {
  constructor(private readonly identity: Identity) {}

  @Get('/v1/identity')
  @Access('none')
  @Operation({ summary: 'The key that this server signs receipts with', response: IdentityView })
  async getIdentity() {
    const { name, text } = (await this.identity.key()).verifierKey;
    return { name, verifierKey: text };
  }

  @Get(`${CAMPAIGN}/receipt`)
  @Access('member-or-admin')
  @Operation({
    summary: "The server's signed word that the campaign has this hash at this position",
    description: 'A signed note, as in c2sp.org/signed-note.',
    produces: 'text/plain',
  })
  async getReceipt(@CurrentCampaign() context: CampaignContext, @Query() { at }: AtQuery) {
    const { position: seq, hash } = await context.read(at);
    if (seq === 0)
      refuse('before-the-beginning', 'The campaign had not begun at that position. Choose a later one.');
    return this.signed(context, { kind: 'receipt', seq, hash });
  }

  @Get(`${CAMPAIGN}/denial`)
  @Access('member-or-admin')
  @Operation({
    summary: "The server's signed word that the campaign does not have this hash at this position",
    description:
      'With a receipt for the same hash, it proves a rollback or an edit. It is refused if the campaign has that entry intact.',
    produces: 'text/plain',
  })
  async getDenial(@CurrentCampaign() context: CampaignContext, @Query() query: DenialQuery) {
    const { seq, hash } = query;
    // A hash covers random salts, so nobody can have an honest server deny an entry before it is made.
    if (await hasIntactEntry(await context.read(undefined, { evenIfDamaged: true }), query))
      refuse('entry-exists', `Entry ${seq} has that hash, so there is nothing to deny.`);
    return this.signed(context, { kind: 'denial', seq, hash });
  }

  private async signed({ campaignId, reply }: CampaignContext, statement: Omit<Statement, 'campaign'>) {
    const { text } = (await this.identity.key()).sign({ ...statement, campaign: campaignId });
    reply.type('text/plain; charset=utf-8');
    return text;
  }
}

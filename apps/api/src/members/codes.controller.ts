import { entryAt } from '@ledger/ledger';
import { findExtraKey, forbid, Id, redeemCode } from '@ledger/rulebook';
import { Controller, Post } from '@nestjs/common';
import { z } from 'zod';
import { Access, AllowScopedKeys } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { IDEMPOTENCY_HEADER } from '../http/idempotency.js';
import { Operation, Tag } from '../openapi/operation.js';
import { sendForKey } from './keys.js';

const CODE_MINUTES = 15;

const RedeemedKey = z
  .strictObject({ id: Id, member: Id, key: z.string().describe('Shown only this once') })
  .meta({ id: 'RedeemedKey' });

/** The check is here and not in the rule, since rules read no clock. */
async function checkNotExpired({ campaign: { aggregate }, viewer }: CampaignContext): Promise<void> {
  const key = findExtraKey(aggregate.head.state, viewer.via ?? '');
  if (key?.code !== 'unused') return;
  const issued = await entryAt(aggregate.log, key.seq);
  if (!issued || Date.now() - Date.parse(issued.at) > CODE_MINUTES * 60_000)
    forbid('code-expired', `This code is more than ${CODE_MINUTES} minutes old. Get a new one.`);
}

@Controller(`${CAMPAIGN}/key`)
@Access('code')
@Tag('Members')
export class CodesController {
  @Post()
  @AllowScopedKeys()
  @Operation({
    summary: 'Exchange a code for its extra key',
    description: `Send the code in place of a key. It works once, within ${CODE_MINUTES} minutes, and on no other route. Whoever has both the code and the Idempotency-Key can get the answer again, so make that random.`,
    headers: IDEMPOTENCY_HEADER,
    response: RedeemedKey,
  })
  async redeemCode(@CurrentCampaign() context: CampaignContext) {
    await checkNotExpired(context);
    const { sender, member, key } = await sendForKey(context, redeemCode, {});
    return { id: sender.via, member: member.id, key };
  }
}

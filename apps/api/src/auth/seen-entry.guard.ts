import { badField, Refusal } from '@ledger/rulebook';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { getRequest } from '../http/fastify.js';
import type { CampaignContext } from './campaign-context.js';

export const SEEN_HEADER = 'Ledger-Seen';

function parseSeen(header: string) {
  const [, seq, hash] = /^([1-9]\d{0,14}):([0-9a-f]{64})$/.exec(header.trim().toLowerCase()) ?? [];
  if (hash === undefined)
    return badField(SEEN_HEADER, "must be an entry's seq and hash, with a colon between");
  return { seq: Number(seq), hash };
}

/**
 * Refuses a request whose caller has seen an entry that the ledger no longer holds. After a restore from a backup, new
 * entries take the numbers of the lost ones, so that caller would mean one entry and get another.
 */
@Injectable()
export class SeenEntryGuard implements CanActivate {
  canActivate(execution: ExecutionContext): boolean | Promise<boolean> {
    const { headers, campaignContext } = getRequest(execution);
    const header = headers[SEEN_HEADER.toLowerCase()];
    return header === undefined || !campaignContext || checkSeen(campaignContext, String(header));
  }
}

async function checkSeen({ campaign, credential }: CampaignContext, header: string): Promise<true> {
  const { seq, hash } = parseSeen(header);
  const reader = await campaign.read(credential, { evenIfDamaged: true, evenIfRulesMissing: true });
  // A damaged ledger ends early too, and the route reports that.
  if (campaign.aggregate.damage) return true;
  const stored = seq < reader.position ? await reader.entryWith(seq) : reader.viewerFilter.head;
  if (stored?.seq === seq && stored.hash === hash) return true;
  throw new Refusal(
    'against-the-rules',
    'history-changed',
    `The history no longer has entry ${seq} as you saw it, as after a restore from a backup. Nothing was done. Read the campaign afresh.`,
  );
}

import type { CampaignClient } from '@ledger/client';
import { readLatestEvents } from './entries.js';

/** How a campaign that is a copy of another came to be. No key carries over into a copy. */
export interface CopyOrigin {
  readonly kind: 'restored' | 'forked';
  readonly at: string;
}

export async function readCopyOrigin(api: CampaignClient): Promise<CopyOrigin | undefined> {
  // A campaign that was created here is no copy, so its events need no search.
  if ((await api.get('/')).origin.kind === 'created') return undefined;
  const [copy] = await readLatestEvents(api, ['campaign.imported', 'campaign.forked'], 1);
  if (!copy) return undefined;
  return { kind: copy.type === 'campaign.imported' ? 'restored' : 'forked', at: copy.at };
}

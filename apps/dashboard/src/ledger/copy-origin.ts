import type { CampaignClient } from '@ledger/client';
import { take } from './take.js';

/** How a campaign that is a copy of another came to be. No key carries over into a copy. */
export interface CopyOrigin {
  readonly kind: 'restored' | 'forked';
  readonly at: string;
}

export async function readCopyOrigin(api: CampaignClient): Promise<CopyOrigin | undefined> {
  // A campaign that was created here is no copy, so its events need no search.
  if ((await api.get('/')).origin.kind === 'created') return undefined;
  const copies = api.items('/events', {
    type: ['campaign.imported', 'campaign.forked'],
    order: 'desc',
    limit: 1,
  });
  const [copy] = await take(1, copies);
  if (!copy) return undefined;
  return { kind: copy.type === 'campaign.imported' ? 'restored' : 'forked', at: copy.at };
}

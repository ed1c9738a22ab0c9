import { campaign, type CampaignOrigin, isArchived, originOf } from '@ledger/rulebook';
import type { Head } from './head.js';

/** What a list of campaigns needs of a head. It is saved beside the snapshot, and is far smaller. */
export interface Summary extends Pick<Head, 'seq' | 'hash' | 'at'> {
  readonly name: string;
  readonly archived: boolean;
  readonly origin: CampaignOrigin;
}

export function summarize({ seq, hash, at, state }: Head): Summary {
  const { name } = campaign.of(state);
  return { seq, hash, at, name, archived: isArchived(state), origin: originOf(state) };
}

import {
  campaign,
  type CampaignOrigin,
  isArchived,
  type MissingRules,
  originOf,
  type Rulebook,
} from '@ledger/rulebook';
import type { Head } from './head.js';

/** What a list of campaigns needs of a head. It is saved beside the snapshot, and is far smaller. */
export interface Summary extends Pick<Head, 'seq' | 'hash' | 'at'> {
  readonly name: string;
  readonly archived: boolean;
  readonly origin: CampaignOrigin;
  /** There if this server lacks any. The cache is emptied when its games change. */
  readonly missingRules?: readonly MissingRules[] | undefined;
}

export function summarize({ seq, hash, at, state }: Head, { outside }: Rulebook): Summary {
  const { name } = campaign.of(state);
  const missing = outside.missingFrom(state);
  const missingRules = missing.length > 0 ? missing : undefined;
  return { seq, hash, at, name, archived: isArchived(state), origin: originOf(state), missingRules };
}

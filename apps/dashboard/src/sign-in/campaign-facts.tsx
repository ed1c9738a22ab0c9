import type { ListedCampaign } from '@ledger/client';
import { Badge } from '../components/index.js';
import { counted, isolate, missingRulesText, whenText } from '../wording.js';

type Named = Pick<ListedCampaign, 'id' | 'name'>;

const collator = new Intl.Collator('en', { sensitivity: 'base' });

export const hasNamesake = ({ id, name }: Named, all: readonly Named[]): boolean =>
  all.some((other) => other.id !== id && collator.compare(other.name, name) === 0);

export interface FactsProps {
  campaign: ListedCampaign;
  all: readonly ListedCampaign[];
}

/** A campaign's name, with what tells it from the others on the server. */
export const CampaignFacts = ({ campaign, all }: FactsProps) => (
  <span class="grow">
    <strong>{isolate(campaign.name)}</strong> {campaign.archived && <Badge>Archived</Badge>}
    <small class="block">{describeCampaign(campaign, all)}</small>
    {campaign.missingRules && (
      <small class="block">
        <Badge tone="warn">Waiting for a game</Badge> It needs {missingRulesText(campaign.missingRules)}.
        Start the server with <code>--rules</code> and that game.
      </small>
    )}
    {hasNamesake(campaign, all) && <small class="block">Its links have “#key={campaign.id}.” in them</small>}
  </span>
);

/** A campaign's size, last play and origin, which help the admin to tell whether it is still wanted. */
function describeCampaign(
  { size, lastPlayed, origin }: ListedCampaign,
  all: readonly ListedCampaign[],
): string {
  if (size === undefined || lastPlayed === undefined) return 'Its history cannot be read';
  const facts = [counted(size, 'event'), `last played ${whenText(lastPlayed)}`];
  if (origin?.kind === 'imported') facts.push('restored from a backup');
  if (origin?.kind === 'forked') {
    const original = all.find(({ id }) => id === origin.from);
    facts.push(`a fork of ${original ? isolate(original.name) : 'a deleted campaign'}`);
  }
  return facts.join(' · ');
}

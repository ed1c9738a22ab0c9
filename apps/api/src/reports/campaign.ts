import { Position, type Reading } from '@ledger/ledger';
import { campaign, type Data, Id, lookup, openSession, ROLES } from '@ledger/rulebook';
import { Clock, clockAt, gameTime } from '@ledger/table';
import { z } from 'zod';

export const CampaignView = z
  .strictObject({
    id: Id,
    name: z.string(),
    rulesets: z.array(Id),
    settings: z.record(z.string(), z.unknown()).meta({ id: 'Settings' }),
    clock: Clock,
    session: z.int().nullable().describe('The session that is running'),
    you: z.strictObject({ id: Id, name: z.string(), role: z.enum([...ROLES, 'admin']) }),
    head: Position.describe('The last entry at the moment shown'),
  })
  .meta({ id: 'Campaign' });

/** The part of a campaign's view that play changes. */
export function campaignFacts({ moment: { world }, rulebook }: Reading) {
  const { name, rulesets } = campaign.of(world);
  return {
    name,
    rulesets,
    settings: rulebook.settingsOf(world),
    clock: clockAt(gameTime(world)),
    session: openSession(world),
  };
}

export function showCampaign(reading: Reading): Data<typeof CampaignView> {
  const { viewer, head } = reading.sight;
  const today = campaign.of(head.world);
  return {
    id: today.id,
    ...campaignFacts(reading),
    you: { id: viewer.id, name: lookup(today.members, viewer.id)?.name ?? 'Admin', role: viewer.role },
    head: { seq: reading.moment.seq, hash: reading.moment.hash },
  };
}

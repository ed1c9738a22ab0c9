import { EntryRef, type Reader, type Summary } from '@ledger/ledger';
import {
  campaign,
  CampaignOrigin,
  type Data,
  Id,
  isArchived,
  lookup,
  MissingRules,
  openSession,
  originOf,
  READS,
  ROLES,
  Seq,
} from '@ledger/rulebook';
import { Clock, clockAt, gameTime } from '@ledger/table';
import { z } from 'zod';

const Archived = z.boolean().describe('Whether it is closed to play');

const NamedCampaign = z.strictObject({ id: Id, name: z.string() });

export const ListedCampaign = NamedCampaign.extend({
  archived: Archived,
  size: z.int().optional().describe('For the admin key: how many events it has'),
  lastPlayed: z.iso.datetime().optional().describe('For the admin key: when its newest entry was made'),
  origin: CampaignOrigin.optional().describe('For the admin key: how it came to be on this server'),
  missingRules: z
    .array(MissingRules)
    .optional()
    .describe('For the admin key: the games that it needs and this server lacks'),
});

/** A campaign whose stream is damaged at the very start has only the name that it was listed under. */
export function listedForAdmin(
  listing: Data<typeof NamedCampaign>,
  { name, archived, seq, at, origin, missingRules }: Summary,
): Data<typeof ListedCampaign> {
  const known = seq > 0 && { size: seq, lastPlayed: at, origin, missingRules };
  return { id: listing.id, name: name || listing.name, archived, ...known };
}

export const CreatedCampaignView = NamedCampaign.extend({
  key: z.string().describe("The GM's key. It is shown only this once"),
}).meta({
  id: 'FoundedCampaign',
});

export const CampaignView = z
  .strictObject({
    id: Id,
    name: z.string(),
    archived: Archived,
    rulesets: z.array(Id),
    settings: z.record(z.string(), z.unknown()).meta({ id: 'Settings' }),
    clock: Clock,
    session: z.int().nullable().describe('The session that is running'),
    origin: CampaignOrigin.describe('How it came to be on this server, whichever moment is shown'),
    unsealed: z
      .strictObject({
        upTo: Seq.describe('Everyone sees every secret up to this entry'),
        resumedAt: Seq.optional().describe(
          'Where play could go on since. From there, views keep secrets again',
        ),
      })
      .optional()
      .describe('The latest unsealing, if there has been one, whichever moment is shown'),
    you: z.strictObject({
      id: Id,
      name: z.string(),
      role: z.enum([...ROLES, 'admin']),
      via: Id.optional().describe('The id of the extra key that you are using, if you are'),
      reads: z
        .enum(READS)
        .optional()
        .describe(
          "Whether that extra key is shown its member's secrets. It is `public` too if you only watch a fork",
        ),
      keyOf: Id.optional().describe('The original, if you have entered this fork with your key of that'),
    }),
    head: EntryRef.describe('The last entry at the moment shown'),
  })
  .meta({ id: 'Campaign' });

/** The part of a campaign's view that play changes. */
export function campaignSummary({ state, rulebook }: Reader) {
  const { name, rulesets } = campaign.of(state);
  return {
    name,
    archived: isArchived(state),
    rulesets,
    settings: rulebook.settingsOf(state),
    clock: clockAt(gameTime(state)),
    session: openSession(state),
  };
}

export function showCampaign(reader: Reader): Data<typeof CampaignView> {
  const { caller, head } = reader.viewerFilter;
  const today = campaign.of(head.state);
  const unsealing = reader.history.unsealings.latest;
  return {
    id: today.id,
    ...campaignSummary(reader),
    origin: originOf(head.state),
    unsealed: unsealing && { upTo: unsealing.seq, resumedAt: unsealing.resumedAt },
    you: {
      id: caller.id,
      name: caller.keyOf?.name ?? lookup(today.members, caller.id)?.name ?? 'Admin',
      role: caller.role,
      via: caller.via,
      reads: caller.reads,
      keyOf: caller.keyOf?.campaign,
    },
    head: { seq: reader.position, hash: reader.hash },
  };
}

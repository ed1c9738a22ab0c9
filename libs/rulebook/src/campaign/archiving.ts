import { z } from 'zod';
import { command, theGm } from '../definitions/command.js';
import type { State } from '../definitions/event.js';
import { slice } from '../definitions/slice.js';
import { CommandInput } from '../input/command-input.js';
import { OptionalField } from '../input/field.js';
import { flag } from '../input/field-types.js';
import { refuse } from '../refusal.js';
import { campaignForked } from './events.js';

const archiving = slice<{ readonly archived: boolean }>('archiving', { archived: false });

export const isArchived = (state: State): boolean => archiving.of(state).archived;

export function checkNotArchived(state: State): void {
  if (isArchived(state))
    refuse('archived', 'This campaign is archived, so it can only be read. The GM can bring it back.');
}

export const campaignArchived = archiving.event({
  type: 'campaign.archived',
  summary: 'The campaign is closed to play, or is brought back',
  shape: z.strictObject({ archived: z.boolean() }),
  minor: true,
  text: ({ archived }) => (archived ? 'The campaign is archived' : 'The campaign is brought back'),
  evolve: (_, { archived }) => ({ archived }),
});

/** A fork of an archived campaign is not archived. A restored backup of one still is. */
export const forksAreNotArchived = archiving.on(campaignForked, () => ({ archived: false }));

class ArchiveInput extends CommandInput {
  @OptionalField(flag, 'false brings it back') archived?: boolean;
}

export const archiveCampaign = command({
  name: 'campaign.archive',
  summary: 'Close the campaign to play; everyone can still read it',
  input: ArchiveInput,
  sender: theGm,
  permanent: true,
  decide({ archived = true }, context) {
    if (archived) checkNotArchived(context.state);
    else if (!isArchived(context.state)) refuse('not-archived', 'This campaign is not archived.');
    context.emit(campaignArchived, { archived });
  },
});

import { z } from 'zod';
import { command, theGm } from '../definitions/command.js';
import { slice } from '../definitions/slice.js';
import { CommandInput } from '../input/command-input.js';
import { refuse } from '../refusal.js';
import { campaignArchived, isArchived } from './archiving.js';

/** Whether the campaign has been unsealed since it was last archived. */
const unsealing = slice<{ readonly unsealed: boolean }>('unsealing', { unsealed: false });

export const unsealingOnArchiving = unsealing.on(campaignArchived, () => ({ unsealed: false }));

/** It names no events, so it is as small for ten years of play as for one evening. The viewer filter applies it. */
export const campaignUnsealed = unsealing.event({
  type: 'campaign.unsealed',
  summary: 'Every secret up to here is shown to everyone, for good',
  audit: 'disclosure',
  shape: z.strictObject({}),
  text: () => 'The campaign is unsealed: every secret so far is shown to everyone',
  evolve: () => ({ unsealed: true }),
});

export const unsealCampaign = command({
  name: 'campaign.unseal',
  summary: "Show everyone all of an archived campaign's secrets, whispers and private notes too, for good",
  input: CommandInput,
  sender: theGm,
  permanent: true,
  decide(_, context) {
    if (!isArchived(context.state))
      refuse('not-archived', 'Only an archived campaign can be unsealed. Archive it first.');
    if (unsealing.of(context.state).unsealed)
      refuse('nothing-to-change', 'This campaign is unsealed already.');
    context.quote(
      'warning',
      'Everyone will see every secret so far, including whispers, private notes and sealed bids. This cannot be undone',
    );
    context.emit(campaignUnsealed, {});
  },
});

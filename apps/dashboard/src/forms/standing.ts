import type { Table } from '../ledger/table.js';
import { type Input, textIn } from './schema.js';

/** The present values of what a correcting command changes, so that its form starts from them. */
export function standingValues(table: Table, command: string, draft: Input): Input {
  const character = table.character(textIn(draft.character));
  switch (command) {
    case 'campaign.configure':
      return { ...table.campaign, id: undefined };
    case 'character.amend': {
      const { name, xp, level, hitPoints } = character ?? {};
      const { max, current, temporary } = hitPoints ?? {};
      return { name, xp, level, hitPoints: max, currentHitPoints: current, temporaryHitPoints: temporary };
    }
    case 'trump.set-sheet':
      return { ...character?.trump };
    case 'donnerjack.set-sheet':
      return { ...character?.donnerjack };
    case 'ethnis.set-sheet':
      return { ...character?.ethnis };
    case 'ethnis.amend-trial': {
      const { name, round, battlefield } = table.ethnis?.trials.find(({ id }) => id === draft.trial) ?? {};
      return { name, round, battlefield };
    }
    default:
      return {};
  }
}

import { account } from '@ledger/rulebook';
import { anyCharacter, sheetAudience } from '@ledger/table';
import { plotAdjusted, plotAwarded, plotSpent } from './plot.js';
import { sheets } from './state.js';

export const plotAccount = account({
  name: 'plot',
  events: [plotAwarded, plotSpent, plotAdjusted],
  balancesOf(state, { character }) {
    const sheet = sheets.find(state, character);
    return sheet && { balance: sheet.plot };
  },
  audienceOf: (state, character) => sheetAudience(anyCharacter(state, character)),
});

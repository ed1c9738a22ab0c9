import { account, type Account, isEventOf, ofItsCharacter } from '@ledger/rulebook';
import { bidPaid } from '../auctions/events.js';
import { aionArose, pointsAwarded, pointsSpent, sheetAmended } from './events.js';
import { findAion, pointsAudience } from './state.js';

const balanceOf =
  (kept: 'hoard' | 'seeds'): Account['balancesOf'] =>
  (state, { character }) => {
    const aion = findAion(state, character);
    return aion && { balance: aion[kept] };
  };

export const hoardAccount = account({
  name: 'hoard',
  events: [aionArose, sheetAmended, pointsAwarded, pointsSpent, bidPaid],
  changedBy: (event) =>
    isEventOf(sheetAmended, event) && event.data.hoard === 0 ? [] : ofItsCharacter(event),
  balancesOf: balanceOf('hoard'),
  audienceOf: pointsAudience,
});

export const seedsAccount = account({
  name: 'seeds',
  events: [aionArose, sheetAmended, bidPaid],
  changedBy: (event) =>
    (isEventOf(sheetAmended, event) || isEventOf(bidPaid, event)) && event.data.seeds === 0
      ? []
      : ofItsCharacter(event),
  balancesOf: balanceOf('seeds'),
  audienceOf: pointsAudience,
});

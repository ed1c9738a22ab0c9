import {
  account,
  type Account,
  type CommandContext,
  counted,
  isEventOf,
  ofItsCharacter,
  refuse,
} from '@ledger/rules';
import { bidPaid } from '../auctions/events.js';
import { checkCanAct } from './down.js';
import { aionArose, pointsAwarded, pointsSpent, sheetAmended } from './events.js';
import { aionFor, findAion, livingAionFor, MAX_POINTS, nameOf, pointsAudience } from './state.js';

export const REFUSALS = ['not-enough-points', 'too-many-points'] as const;

export function addToHoard(
  context: CommandContext,
  character: string,
  amount: number,
  reason: string | null,
): void {
  if (aionFor(context, character).hoard + amount > MAX_POINTS)
    refuse('too-many-points', `A hoard holds at most ${MAX_POINTS} points.`);
  context.emit(pointsAwarded, { character, amount, reason }, pointsAudience(context.state, character));
}

/** Quotes a price and refuses one above the hoard, as only an auction bid may be. Returns a function that pays it. */
export function preparePayment(context: CommandContext, character: string, amount: number) {
  const { hoard } = livingAionFor(context, character);
  checkCanAct(context, character);
  context.quote('cost', () => `${counted(amount, 'point')}, from a hoard of ${hoard}`);
  if (amount > hoard) {
    refuse(
      'not-enough-points',
      `${nameOf(context.state, character)} has hoarded ${counted(hoard, 'point')} and cannot pay ${amount}.`,
    );
  }
  return (reason: string | null) =>
    context.emit(pointsSpent, { character, amount, reason }, pointsAudience(context.state, character));
}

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

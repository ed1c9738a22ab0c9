import { CharacterId, type CommandContext, counted, gmAndPlayersOf, hitPointRulesOf } from '@ledger/rulebook';
import {
  type Character,
  characterOf,
  characterRested,
  hasOpenSheet,
  hitPointsHealed,
  payHitPoints,
} from '@ledger/table';
import { z } from 'zod';
import { secretCostsAreOwed } from '../rule-changes.js';
import { type Secrecy, unpaid, unpaidBy } from './costs.js';

const Debt = z.strictObject({ character: CharacterId, amount: z.int() });

export const costDeferred = unpaid.event({
  type: 'trump.cost-deferred',
  summary: 'A character owes hit points for something secret, which their open sheet will show later',
  shape: Debt,
  text: ({ character, amount }, names) =>
    `${names.character(character)} will pay ${counted(amount, 'hit point')} for this later`,
  evolve: (state, { character, amount }) => state.set(character, (state.get(character) ?? 0) + amount),
});

export const costSettled = unpaid.event({
  type: 'trump.cost-settled',
  summary: 'The hit points that a character owed come off their sheet',
  shape: Debt,
  minor: true,
  text: ({ character, amount }, names) =>
    `${names.character(character)} pays the ${counted(amount, 'hit point')} owed`,
  evolve: (state, { character }) => state.remove(character),
});

// Healing beyond the maximum cancels debt. It emits no event, since that could identify the debtor.

export const healingMakesUp = unpaid.on(hitPointsHealed, (state, { character, surplus = 0 }) => {
  const owed = state.get(character);
  if (owed === undefined) return state;
  return owed > surplus ? state.set(character, owed - surplus) : state.remove(character);
});

export const restingMakesUp = unpaid.on(characterRested, (state, { character, heals }) =>
  heals ? state.remove(character) : state,
);

export function payDeferred(context: CommandContext, character: string): void {
  const amount = unpaidBy(context.state, character);
  if (amount === 0) return;
  context.emit(costSettled, { character, amount }, gmAndPlayersOf(character));
  payHitPoints(context, character, amount, null);
}

/** Whether a character would be down, had they paid what they owe. */
export function isFelledByDebt({ state, rules }: CommandContext, character: string): boolean {
  const [{ hitPoints }, owed] = [characterOf(state, character), unpaidBy(state, character)];
  if (!hitPoints || owed === 0 || !rules.has(secretCostsAreOwed)) return false;
  const left = hitPoints.current - Math.max(owed - hitPoints.temporary, 0);
  return Math.max(left, hitPointRulesOf(state).hitPointFloor ?? left) < 0;
}

/** A payer with an open sheet owes the cost for now. Losing hit points just as a call rang would identify them. */
export function paidInSecret(context: CommandContext, payer: Character): Secrecy {
  if (!hasOpenSheet(payer)) return {};
  const knownTo = gmAndPlayersOf(payer.id);
  return { knownTo, defer: (amount) => context.emit(costDeferred, { character: payer.id, amount }, knownTo) };
}

import {
  type Character,
  CharacterId,
  characterOf,
  characterRested,
  type CommandContext,
  counted,
  gmAndPlayersOf,
  hasOpenSheet,
  hitPointsHealed,
  type IdMap,
  payHitPoints,
  z,
} from '@ledger/rules';
import { onlyTheAble, secretCostsAreOwed } from '../rule-changes.js';
import { type Secrecy, unpaid, unpaidBy } from './costs.js';
import { isConscious, wouldFall } from './health.js';

const Debt = z.strictObject({ character: CharacterId, amount: z.int() });

export const costDeferred = unpaid.event({
  type: 'trump.cost-deferred',
  summary: 'A character owes hit points for something secret, which their open sheet will show later',
  shape: Debt,
  minor: true,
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

/** Cancels some of a debt. It takes no event, since one could identify the debtor. */
function forgive(debts: IdMap<number>, character: string, amount: number): IdMap<number> {
  const owed = debts.get(character);
  if (owed === undefined || amount === 0) return debts;
  return owed > amount ? debts.set(character, owed - amount) : debts.remove(character);
}

export const healingMakesUp = unpaid.on(hitPointsHealed, (debts, { character, surplus = 0 }) =>
  forgive(debts, character, surplus),
);

/** The temporary hit points that a rest ends would have paid first. */
export const restingMakesUp = unpaid.on(characterRested, (debts, { character, heals, temporary = 0 }) =>
  forgive(debts, character, heals ? Infinity : temporary),
);

export function payDeferred(context: CommandContext, character: string): void {
  const amount = unpaidBy(context.state, character);
  if (amount === 0) return;
  context.emit(costSettled, { character, amount }, gmAndPlayersOf(character));
  payHitPoints(context, character, amount, null);
}

/** Whether a character would be down, had they paid what they owe. */
export function isFelledByDebt(context: CommandContext, character: string): boolean {
  const owed = unpaidBy(context.state, character);
  if (owed === 0 || !context.rules.has(secretCostsAreOwed)) return false;
  return wouldFall(context, characterOf(context.state, character), owed);
}

/** Whether the costs of a roll, paid or owed, have put a character down before it could count. */
export const isFelled = (context: CommandContext, character: string): boolean =>
  context.rules.has(onlyTheAble) &&
  (isFelledByDebt(context, character) || !isConscious(context, characterOf(context.state, character)));

/** A payer with an open sheet owes the cost for now. Losing hit points just as a call rang would identify them. */
export function paidInSecret(context: CommandContext, payer: Character): Secrecy {
  if (!hasOpenSheet(payer)) return {};
  const knownTo = gmAndPlayersOf(payer.id);
  return { knownTo, defer: (amount) => context.emit(costDeferred, { character: payer.id, amount }, knownTo) };
}

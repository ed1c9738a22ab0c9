import {
  type Audience,
  type Character,
  type CommandContext,
  counted,
  hitPointsOf,
  type InputContext,
  type Modifier,
  payHitPoints,
  refuse,
  sheetAudience,
  type State,
  thirdEditionXp,
  whole,
} from '@ledger/rules';
import { byId } from '../by-id.js';
import { onlyTheAble } from '../rule-changes.js';
import { healthOf, wouldFall } from './health.js';
import { labelRoll, modifier } from './rolls.js';

export const REFUSALS = ['cannot-pay'] as const;

/** A price in hit points. */
export interface Cost {
  readonly purpose: string;
  readonly reason: string;
  readonly dice: number;
  readonly sides: number;
  readonly less?: number;
}

export const formulaOf = ({ dice, sides, less }: Cost): string => `${dice}d${sides}${less ? `-${less}` : ''}`;

export const strain = (reason: string, dice = 1): Cost => ({ purpose: 'cost', reason, dice, sides: 8 });

export const effortSteps = whole(0, 20);

export const effortBonus = (steps = 0): Modifier[] => modifier('extra effort', 2 * steps);

/** Each step costs one d6 more than the last: 1d6, 3d6, 6d6… in all. */
export const effortCost = (steps = 0, purpose = 'effort'): Cost[] =>
  steps === 0 ? [] : [{ purpose, reason: 'extra effort', dice: (steps * (steps + 1)) / 2, sides: 6 }];

/** Hit points that each character has spent in secret, and that their sheet does not show yet. */
export const unpaid = byId<number>('trump.unpaid');

export const unpaidBy = (state: State, character: string): number => unpaid.find(state, character) ?? 0;

export function checkCanPay(context: InputContext, payer: Character, costs: readonly Cost[]): void {
  const { state } = context;
  const [first] = costs;
  const owed = unpaidBy(state, payer.id);
  if (first && hitPointsOf(payer).current <= owed) {
    const plight =
      healthOf(context, payer) === 'able'
        ? `still owes ${counted(owed, 'hit point')}`
        : `is ${healthOf(context, payer)}`;
    refuse(
      'cannot-pay',
      `${payer.label} ${plight}, and needs hit points above 0 to pay for ${first.reason}.`,
    );
  }
  const least = costs.reduce((sum, { dice, less = 0 }) => sum + dice - less, 0);
  if (least > 0 && context.rules.has(onlyTheAble) && wouldFall(context, payer, owed + least))
    refuse(
      'cannot-pay',
      `This costs at least ${counted(least, 'hit point')}, and ${payer.label} would fall before it did any good.`,
    );
}

const highestPrice = (costs: readonly Cost[]) =>
  costs.reduce((sum, { dice, sides, less = 0 }) => sum + dice * sides - less, 0);

/** Whether some costs can fell their payer, who then gains nothing by them. */
export const mayFell = (context: InputContext, payer: Character, costs: readonly Cost[]): boolean =>
  wouldFall(context, payer, unpaidBy(context.state, payer.id) + highestPrice(costs));

export interface Secrecy {
  /** Who alone may know what the costs are for. Without it they are as open as the payer's sheet. */
  readonly knownTo?: Audience;
  /** Records each amount, in place of taking it from the sheet now. */
  readonly defer?: (amount: number) => void;
}

function quoteCosts(context: CommandContext, payer: Character, costs: readonly Cost[]) {
  const { id, label, hitPoints } = payer;
  if (costs.length === 0 || !hitPoints) return;
  for (const cost of costs) context.quote('cost', () => `${formulaOf(cost)} hit points for ${cost.reason}`);
  const most = highestPrice(costs);
  const left = hitPoints.current + hitPoints.temporary - unpaidBy(context.state, id);
  if (most >= left)
    context.quote('warning', `${label} has ${counted(left, 'hit point')} left, and this can cost ${most}`);
  if (mayFell(context, payer, costs))
    context.quote('warning', `If the cost fells ${label}, the roll counts for nothing`);
}

/** Asks for the dice of some costs. Returns a function that rolls and pays them. */
export function askCosts(
  context: CommandContext,
  payer: Character,
  costs: readonly Cost[],
  { knownTo, defer }: Secrecy = {},
): () => void {
  quoteCosts(context, payer, costs);
  const asked = costs.map((cost) => ({ ...cost, price: context.dice(cost.purpose, formulaOf(cost)) }));
  return () => {
    for (const { price, reason } of asked) {
      const audience = knownTo ?? sheetAudience(payer);
      const { total } = price.roll({ character: payer.id, audience, label: labelRoll(context, reason) });
      if (defer) defer(total);
      else payHitPoints(context, payer.id, total, knownTo ? null : reason);
    }
  };
}

export function checkCanSpendXp({ label, xp, level }: Character, amount: number): void {
  const spare = Math.max(xp - thirdEditionXp(level), 0);
  if (amount > spare) {
    refuse(
      'not-enough-xp',
      `${label} needs ${amount} XP and can spare ${spare}: level ${level} starts at ${thirdEditionXp(level)}.`,
    );
  }
}

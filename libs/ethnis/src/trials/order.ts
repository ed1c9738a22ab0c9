import type { CommandContext, State } from '@ledger/rules';
import type { TieBreak } from '../house-rules.js';
import { sheetOf } from '../sheets/state.js';
import { isPc } from './round.js';
import { inSight, isHidden, type Trial } from './state.js';

/** Ties of RFX go to Bosses, then player characters, then other NPCs. */
function tieRank(state: State, character: string): number {
  if (isPc(state, character)) return 1;
  return sheetOf(state, character).boss ? 0 : 2;
}

/**
 * Sorts a Round by RFX. Those still tied keep their earlier order, with newcomers last. If ties go to the coin, a new
 * player character tosses for a place among their equals, with a die if there are several.
 */
export function settleOrder(
  context: CommandContext,
  ties: TieBreak,
  placed: readonly string[],
  newcomers: readonly string[],
): string[] {
  const { state } = context;
  const rfx = (character: string) => sheetOf(state, character).rfx;
  const compare = (a: string, b: string) => rfx(b) - rfx(a) || tieRank(state, a) - tieRank(state, b);
  const order = [...placed, ...newcomers].sort(compare);
  if (ties === 'narrator') return order;

  const tosses = order
    .map((character, place) => {
      const first = order.findIndex((other) => compare(other, character) === 0);
      return { character, first, place, tied: place - first + 1 };
    })
    .filter(({ character, tied }) => tied > 1 && isPc(state, character) && newcomers.includes(character))
    .map((toss, index) => ({
      ...toss,
      coin: context.dice(index === 0 ? 'coin' : `coin-${index + 1}`, `1d${toss.tied}`),
    }));
  for (const { character, first, place, tied, coin } of tosses) {
    const { total } = coin.roll({ character, label: `a place among ${tied} tied at RFX ${rfx(character)}` });
    order.splice(first + total - 1, 0, ...order.splice(place, 1));
  }
  return order;
}

/**
 * Fits a newcomer into a Round already ordered. Nobody else moves, though RFX may have changed since, and the
 * newcomer's place among those in sight never depends on who is hidden.
 */
export function admit(context: CommandContext, trial: Trial, newcomer: string): string[] {
  const sorted = settleOrder(context, trial.ties, trial.order, [newcomer]);
  const slower = sorted.slice(sorted.indexOf(newcomer) + 1);
  const [nextInSight] = inSight(trial, slower);
  let place = nextInSight === undefined ? trial.order.length : trial.order.indexOf(nextInSight);
  const overtakes = (one?: string) => one !== undefined && isHidden(trial, one) && slower.includes(one);
  while (overtakes(trial.order[place - 1])) place--;
  return trial.order.toSpliced(place, 0, newcomer);
}

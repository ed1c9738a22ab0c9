import {
  campaignConfigured,
  type CommandContext,
  findCharacter,
  kindChanged,
  policy,
  refuseFainting,
  sheetOpened,
  whenHarmed,
} from '@ledger/rules';
import { lapseOwn, lapseTargetings } from '../checks/results.js';
import { downBelligerents } from '../rule-changes.js';
import { isPlainlyOut } from './down.js';
import { trials } from './state.js';
import { turnEnded } from './turn-events.js';

/**
 * Closes what a fallen character has open, and ends a turn that they had begun. Players would see that, so nothing
 * lapses for a fall that is a secret.
 */
function lapseIfOut(context: CommandContext, character: string): void {
  if (!isPlainlyOut(context, character)) return;
  for (const trial of trials.of(context.state).values()) {
    lapseOwn(context, trial, character);
    lapseTargetings(context, trial, character);
    if (trial.acting === character) context.emit(turnEnded, { trial: trial.id, character });
  }
}

export const lapseOnHarm = whenHarmed(lapseIfOut, downBelligerents);

export const { byCondition, byDamage, byCost } = refuseFainting(downBelligerents, (state, id) => {
  const isWaiting = trials
    .of(state)
    .values()
    .some(({ pending }) => pending.some(({ character }) => character === id));
  return isWaiting ? 'has a Check or a Save open' : undefined;
});

/** A new floor can put someone down unhurt, and a sheet that opens can show that they were. */
export const lapseWithoutHarm = policy({
  since: downBelligerents,
  follows: [campaignConfigured, sheetOpened, kindChanged],
  decide(_events, context) {
    const involved = trials
      .of(context.state)
      .values()
      .flatMap(({ acting, pending }) => [acting, ...pending.flatMap((one) => [one.character, one.against])]);
    for (const id of new Set(involved))
      if (id !== null && findCharacter(context.state, id)) lapseIfOut(context, id);
  },
});

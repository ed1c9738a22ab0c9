import type { CommandContext } from '@ledger/rules';
import { checkNothingAimedAt } from '../checks/pending.js';
import { trialOnTurnOf } from './belligerents.js';
import { checkCanAct } from './down.js';
import type { Trial } from './state.js';

/** Refuses an Action unless it is the character's turn, they are on their feet, and nothing aimed at them is open. */
export function checkMayTakeAction(context: CommandContext, character: string): Trial {
  const trial = trialOnTurnOf(context, character);
  checkCanAct(context, character);
  checkNothingAimedAt(context, character);
  return trial;
}

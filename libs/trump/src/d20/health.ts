import { afterLoss, type Character, findDownCondition, type InputContext, whyDown } from '@ledger/rules';

export const HEALTH = ['able', 'disabled', 'unconscious', 'dying', 'dead'] as const;
export type Health = (typeof HEALTH)[number];

const DEAD_AT = -10;

/** The table's `whyDown`, in the finer steps of the third edition. */
export function healthOf(context: InputContext, character: Character): Health {
  const left = character.hitPoints?.current ?? Infinity;
  const down = whyDown(context, character);
  if (left <= DEAD_AT || down === 'dead') return 'dead';
  if (left < 0) return 'dying';
  return down ?? (left === 0 ? 'disabled' : 'able');
}

export const isDown = (health: Health): boolean => health !== 'able' && health !== 'disabled';

export const isConscious = (context: InputContext, character: Character): boolean =>
  !isDown(healthOf(context, character));

/** A character's health as far as someone knows it. Without the sheet, they know only the conditions. */
export const knownHealth = (context: InputContext, character: Character, readsSheet: boolean): Health =>
  readsSheet ? healthOf(context, character) : (findDownCondition(context, character) ?? 'able');

/** Whether a character would be down after losing so many hit points. */
export const wouldFall = (context: InputContext, character: Character, loss: number): boolean =>
  character.hitPoints !== null && !isConscious(context, afterLoss(context.state, character, loss));

import {
  anyCharacter,
  type CommandContext,
  type InputContext,
  isPlainlyDown,
  refuse,
  whyDown,
} from '@ledger/rules';
import { downBelligerents } from '../rule-changes.js';
import { isHidden, type Trial } from './state.js';

export const REFUSALS = ['belligerent-down'] as const;

/** Why a character can neither act nor Save, if so. It may tell of a closed sheet's hit points. */
export function whyOut(context: InputContext, id: string): string | undefined {
  if (!context.rules.has(downBelligerents)) return undefined;
  const character = anyCharacter(context.state, id);
  return character.retired ? 'retired' : whyDown(context, character);
}

/** Whether everyone can tell that a character is out. The hit points on a closed sheet tell them nothing. */
export function isPlainlyOut(context: InputContext, id: string): boolean {
  const character = anyCharacter(context.state, id);
  return whyOut(context, id) === 'retired' || isPlainlyDown(context, character);
}

/**
 * Whether a Round passes over a Belligerent. The turn still comes to an NPC in sight whose fall is a secret, and the
 * Narrator ends it.
 */
export const isPassedOver = (context: InputContext, trial: Trial, id: string): boolean =>
  isHidden(trial, id) ? whyOut(context, id) !== undefined : isPlainlyOut(context, id);

/** Call this only for a character whom the sender plays. */
export function checkCanAct(context: CommandContext, id: string): void {
  const { label } = anyCharacter(context.state, id);
  const why = whyOut(context, id);
  if (why === 'retired') refuse('character-retired', `${label} has retired, and can neither act nor Save.`);
  if (why) refuse('belligerent-down', `${label} is ${why}, and can neither act nor Save.`);
}

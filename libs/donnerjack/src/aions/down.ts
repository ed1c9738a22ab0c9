import {
  anyCharacter,
  type CommandContext,
  type InputContext,
  isPlainlyDown,
  refuse,
  sheetAudience,
  type ViewContext,
  whyDown,
} from '@ledger/rules';
import { downGods } from '../rule-changes.js';
import { findAion, nameOf } from './state.js';

export const REFUSALS = ['aion-down'] as const;

/**
 * Why a god can neither act nor keep anything up, if so. The same goes for its avatars and proges. The answer may
 * tell of a closed sheet's hit points.
 */
export function whyOut(context: InputContext, id: string): string | undefined {
  const character = anyCharacter(context.state, id);
  if (character.retired) return 'retired';
  return findAion(context.state, id)?.dead ? 'claimed' : whyDown(context, character);
}

export const isOut = (context: InputContext, id: string): boolean => whyOut(context, id) !== undefined;

/** Whether everyone can tell that a god is out. The hit points on a closed sheet tell them nothing. */
export function isPlainlyOut(context: InputContext, id: string): boolean {
  const why = whyOut(context, id);
  return why === 'retired' || why === 'claimed' || isPlainlyDown(context, anyCharacter(context.state, id));
}

export const isSeenToBeOut = (context: ViewContext, id: string): boolean =>
  (context.sees(sheetAudience(anyCharacter(context.state, id))) ? isOut : isPlainlyOut)(context, id);

/** Call this only for a god whom the sender plays. */
export function checkCanAct(context: CommandContext, id: string): void {
  const why = context.rules.has(downGods) && whyOut(context, id);
  const name = nameOf(context.state, id);
  if (why === 'retired') refuse('character-retired', `${name} has retired, and can do nothing.`);
  if (why === 'claimed') refuse('aion-dead', `Death has claimed ${name}, who can do nothing.`);
  if (why) refuse('aion-down', `${name} is ${why}, and can do nothing, even through an avatar or a proge.`);
}

/** For what the GM may also do to a fallen god, such as move it or clear away its avatars. */
export function checkPlayerCanAct(context: CommandContext, id: string): void {
  if (context.sender.role !== 'gm') checkCanAct(context, id);
}

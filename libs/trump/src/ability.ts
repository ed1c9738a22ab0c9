import {
  activeCharacter,
  type Character,
  characterOf,
  type CommandContext,
  EVERYONE,
  type InputContext,
  mayReadSheet,
  refuse,
  type State,
} from '@ledger/rules';
import { jamsOf } from './barriers/state.js';
import type { Target } from './cards/state.js';
import { contestsOf } from './conflict/state.js';
import { contactsOf, dominationOf } from './contacts/state.js';
import { healthOf, isConscious, isDown, knownHealth } from './d20/health.js';
import { onlyTheAble } from './rule-changes.js';

export const REFUSALS = ['dominated', 'unconscious'] as const;

/** Why a character can neither act nor keep anything up, if so. The dominated can still resist, and try to escape. */
export function whyUnable(context: InputContext, id: string): 'retired' | 'down' | 'dominated' | undefined {
  const character = characterOf(context.state, id);
  if (character.retired) return 'retired';
  if (!isConscious(context, character)) return 'down';
  return dominationOf(context.state, id) && 'dominated';
}

export function awakeCharacter(context: InputContext, id: string): Character {
  const actor = activeCharacter(context.state, id);
  if (whyUnable(context, id) === 'down')
    refuse('unconscious', `${actor.label} is ${healthOf(context, actor)}, and cannot act.`);
  return actor;
}

/** A character who is awake and not dominated. */
export function freeCharacter(context: InputContext, id: string): Character {
  const actor = awakeCharacter(context, id);
  if (whyUnable(context, id) === 'dominated')
    refuse('dominated', `${actor.label} is dominated, and can only try to escape.`);
  return actor;
}

/** Refuses a player whose character cannot handle their cards. The GM can, as when a body is searched. */
export function checkCanHandleCards(context: CommandContext, id: string): void {
  if (context.sender.role !== 'gm' && context.rules.has(onlyTheAble)) freeCharacter(context, id);
}

/** Whether a character can neither resist, notice nor be read. */
export const isHelpless = (context: InputContext, id: string): boolean =>
  context.rules.has(onlyTheAble) && whyUnable(context, id) === 'down';

/** Whether a character is helpless as far as someone knows, who may or may not read their sheet. */
export const seemsHelpless = (context: InputContext, character: Character, readsSheet: boolean): boolean =>
  context.rules.has(onlyTheAble) && isDown(knownHealth(context, character, readsSheet));

/** Refuses to call or listen to someone whom the sender knows to be down. Otherwise the try goes ahead, and finds nobody. */
export function checkSeemsAwake(context: CommandContext, { subject }: Pick<Target, 'subject'>): void {
  if (subject === null || !context.rules.has(onlyTheAble)) return;
  const other = characterOf(context.state, subject);
  const health = knownHealth(context, other, mayReadSheet(context, other));
  if (isDown(health))
    refuse('unconscious', `${other.label} is ${health}, and their Trump does not reach them.`);
}

/** What keeps a character from anything that takes minutes, in words that follow their name. Everyone knows of these. */
export function whyOccupied(state: State, id: string): string | undefined {
  if (dominationOf(state, id)) return 'is dominated';
  const isFighting =
    contactsOf(state, id).some(({ conflict }) => conflict) ||
    contestsOf(state, id).some(({ audience }) => audience === EVERYONE);
  if (isFighting) return 'is in a Trump conflict';
  return jamsOf(state, id).length > 0 ? 'is keeping up a jam' : undefined;
}

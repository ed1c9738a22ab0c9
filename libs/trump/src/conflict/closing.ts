import { characterOf, type CommandContext, sheetAudience } from '@ledger/rules';
import { contestCancelled } from './events.js';
import { type Contest, contestsOf } from './state.js';

export const sidesOf = ({ id, alias, action, attacker, defender }: Contest) => ({
  contest: id,
  alias,
  action,
  attacker,
  defender,
});

/**
 * Discloses the attack roll once every defender has answered it. If the defence came in the same entry, the roll was
 * never sealed.
 */
export function unsealAttack(context: CommandContext, { id, attack, attacker }: Contest): void {
  const roll = attack?.events[0];
  if (!attack || roll === undefined || roll >= context.seq) return;
  const others = contestsOf(context.state, attacker).filter((other) => other.id !== id);
  if (others.some((other) => other.attack?.events[0] === roll)) return;
  context.disclose(attack.events, sheetAudience(characterOf(context.state, attacker)));
}

/** The roll stays sealed: a disclosure would outlast an undo of the cancelling, and show the defender what to beat. */
export function cancelContest(context: CommandContext, contest: Contest, reason: string | null): void {
  context.emit(contestCancelled, { ...sidesOf(contest), reason }, contest.audience);
}

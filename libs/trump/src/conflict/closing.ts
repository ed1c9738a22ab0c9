import type { Play } from '@ledger/rulebook';
import { characterOf, sheetAudience } from '@ledger/table';
import { contestCancelled } from './events.js';
import { type Contest, openContests } from './state.js';

export const sidesOf = ({ id, action, attacker, defender }: Contest) => ({
  contest: id,
  action,
  attacker,
  defender,
});

/** Shows the attack roll, once no other defender still has to answer it. A roll of this same entry was never sealed. */
export function unsealAttack(play: Play, { id, attack, attacker }: Contest): void {
  const roll = attack?.events[0];
  if (!attack || roll === undefined || roll >= play.seq) return;
  if (openContests(play.world).some((other) => other.id !== id && other.attack?.events[0] === roll)) return;
  play.disclose(attack.events, sheetAudience(characterOf(play.world, attacker)));
}

/** The roll stays sealed: a disclosure would outlast an undo of the cancelling, and show the defender what to beat. */
export function cancelContest(play: Play, contest: Contest, reason: string | null): void {
  play.emit(contestCancelled, { ...sidesOf(contest), reason }, contest.audience);
}

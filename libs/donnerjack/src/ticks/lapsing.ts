import {
  campaignConfigured,
  type CommandContext,
  isRecord,
  kindChanged,
  policy,
  sheetOpened,
  whenHarmed,
} from '@ledger/rules';
import { findActor } from '../actors.js';
import { isOut, isPlainlyOut } from '../aions/down.js';
import { findAion } from '../aions/state.js';
import { avatarDestroyed, avatarWithdrawn } from '../avatars/events.js';
import { aionClaimed } from '../death/events.js';
import { progeDestroyed, progeDismissed } from '../proges/events.js';
import { downGods, promptWithdrawal } from '../rule-changes.js';
import { algorithmStopped, attackCancelled, conflictEnded, defendCancelled } from './events.js';
import { conflict, declarations, runs } from './state.js';

/** Ends the held Attacks, algorithms and Defends of some gods, and any held Attack whose attacker has gone. */
function endWhatIsKeptUp(context: CommandContext, hasFallen: (aion: string) => boolean): void {
  const { state } = context;
  const { held, defends } = conflict.of(state);
  const reason = null;
  for (const { id: attack, attacker, by, target, against } of held)
    if (hasFallen(by.aion) || !findActor(state, attacker))
      context.emit(attackCancelled, { attack, attacker, by, target, against, reason });
  for (const { actor, by, algorithm, name } of runs(state))
    if (hasFallen(by.aion)) context.emit(algorithmStopped, { actor, by, algorithm, name, reason });
  for (const { actor, by, attribute } of defends.values())
    if (hasFallen(by.aion)) context.emit(defendCancelled, { actor, by, attribute, reason });
}

/** A god whose fall is a secret keeps up appearances only until the tick, when it would have to act or resist. */
export function lapseBeforeTick(context: CommandContext): void {
  if (context.rules.has(downGods)) endWhatIsKeptUp(context, (aion) => isOut(context, aion));
}

/** Ends a conflict in which nothing has happened, and nobody who can act has declared. */
export function endIfNobodyActs(context: CommandContext): void {
  const { state, sender, seq, rules } = context;
  const { justBegun, beganAt } = conflict.of(state);
  const nothingHappened = justBegun && declarations(state).every(({ by }) => isPlainlyOut(context, by.aion));
  // Straight after the first declaration, everyone knows that there is only one. Later, ending the conflict would
  // reveal that nobody else has declared.
  const tellsNothing = sender.role === 'gm' || seq === beganAt + 2 || !rules.has(promptWithdrawal);
  if (nothingHappened && tellsNothing) context.emit(conflictEnded, { reason: 'nobody acts after all' });
}

function lapse(context: CommandContext): void {
  endWhatIsKeptUp(context, (aion) => isPlainlyOut(context, aion));
  endIfNobodyActs(context);
}

const isKnownGod = ({ state }: CommandContext, id: string) => findAion(state, id)?.hidden === false;

export const lapseOnHarm = whenHarmed((context, character) => {
  if (isKnownGod(context, character) && isPlainlyOut(context, character)) lapse(context);
}, downGods);

export const lapseOnDeparture = policy({
  since: downGods,
  follows: [aionClaimed, avatarDestroyed, avatarWithdrawn, progeDestroyed, progeDismissed],
  decide(events, context) {
    if (events.some(({ data }) => isRecord(data) && isKnownGod(context, String(data.character))))
      lapse(context);
  },
});

/** A new floor can put a god down unhurt, and a sheet that opens can show that it was. */
export const lapseWithoutHarm = policy({
  since: downGods,
  follows: [campaignConfigured, sheetOpened, kindChanged],
  decide(_events, context) {
    endWhatIsKeptUp(context, (aion) => isPlainlyOut(context, aion));
    if (declarations(context.state).length > 0) endIfNobodyActs(context);
  },
});

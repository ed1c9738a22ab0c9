import {
  clockAdvanced,
  command,
  CommandInput,
  DrawingInput,
  durationText,
  endShorterRounds,
  GM_ONLY,
  line,
  OptionalField,
  ReasonField,
  refuse,
  RequiredField,
  secondsUntil,
  theGm,
} from '@ledger/rules';
import { pendingLostAtUpkeep } from '../checks/pending.js';
import { lapseAll, warnOfLapsing, withdraw } from '../checks/results.js';
import { discardAll, refreshDeck } from '../decks/hand.js';
import { sharedSeconds } from '../rule-changes.js';
import { playerCharacter } from '../sheets/state.js';
import { checkActionsBegun, checkTakesPart, namesOf, runningTrial } from './belligerents.js';
import { battlefieldUpdated, orderSettled, roundOpened, trialEnded, trialResolved } from './events.js';
import { settleOrder } from './order.js';
import { battlefieldText, characterList, TrialField } from './participation.js';
import { turnOf, turnsLostAtUpkeep } from './round.js';
import { inSight } from './state.js';
import { turnLost } from './turn-events.js';

export const REFUSALS = ['round-not-finished', 'trial-resolved'] as const;

const ROUND_SECONDS = 5;

class UpkeepInput extends DrawingInput {
  @TrialField trial?: string;
  @OptionalField(battlefieldText, 'How things now stand') battlefield?: string;
  @OptionalField(
    characterList,
    'Those who asked to Refresh. They may also do so themselves, before their next Ante',
  )
  refresh?: readonly string[];
}

export const upkeep = command({
  name: 'ethnis.upkeep',
  summary: "Close the Round after the Narrator's turn: discard, and open the next or end a resolved Trial",
  input: UpkeepInput,
  sender: theGm,
  decide({ trial: named, battlefield, refresh = [] }, context) {
    const trial = runningTrial(context.state, named);
    checkActionsBegun(context, trial);
    const turn = turnOf(context, trial);
    if (turn !== null) {
      refuse(
        'round-not-finished',
        `Upkeep comes when everyone has acted or Held, and it is ${namesOf(context.state, [turn])}'s turn. Use ethnis.end-turn.`,
      );
    }
    warnOfLapsing(context, pendingLostAtUpkeep(trial));
    const unused = turnsLostAtUpkeep(context, trial);
    for (const character of unused)
      context.quote(
        'warning',
        `${namesOf(context.state, [character])} has not acted, and would lose the turn`,
      );
    const seconds = context.rules.has(sharedSeconds)
      ? secondsUntil(context.state, trial.roundBegan + ROUND_SECONDS)
      : ROUND_SECONDS;
    if (seconds > 0) context.quote('time', durationText(seconds));
    for (const character of inSight(trial, trial.holding).filter((one) => unused.includes(one)))
      context.emit(turnLost, { trial: trial.id, character });
    lapseAll(context, trial, () => true);
    for (const character of trial.order) discardAll(context, character);
    for (const character of refresh) {
      const owner = playerCharacter(context.state, character);
      checkTakesPart(context, trial.order, character);
      refreshDeck(context, owner);
    }
    if (battlefield !== undefined) context.emit(battlefieldUpdated, { trial: trial.id, battlefield });
    if (seconds > 0) context.emit(clockAdvanced, { seconds });
    for (const character of inSight(trial, trial.order)) endShorterRounds(context, character, ROUND_SECONDS);
    if (trial.outcome !== null) {
      context.emit(trialEnded, { trial: trial.id, cancelled: false, reason: null });
      return;
    }
    const order = settleOrder(context, trial.ties, trial.order, trial.joining);
    context.emit(roundOpened, { trial: trial.id, round: trial.round + 1, order: inSight(trial, order) });
    context.emit(orderSettled, { trial: trial.id, order, hidden: [] }, GM_ONLY);
  },
});

class TrialInput extends CommandInput {
  @TrialField trial?: string;
}

class ResolveTrialInput extends TrialInput {
  @RequiredField(line(), 'How it came out') outcome!: string;
}

export const resolveTrial = command({
  name: 'ethnis.resolve-trial',
  summary:
    'Declare how a Trial came out. The Round runs on until all have acted, and its Upkeep ends the Trial',
  input: ResolveTrialInput,
  sender: theGm,
  decide({ trial: named, outcome }, context) {
    const trial = runningTrial(context.state, named);
    if (trial.outcome !== null)
      refuse('trial-resolved', 'This Trial is already resolved. Change its outcome with ethnis.amend-trial.');
    context.emit(trialResolved, { trial: trial.id, outcome });
  },
});

export class ReasonedTrialInput extends TrialInput {
  @ReasonField reason?: string;
}

export const cancelTrial = command({
  name: 'ethnis.cancel-trial',
  summary: 'End a Trial at once, wherever it stands. Hands are discarded and no time passes',
  audit: 'correction',
  input: ReasonedTrialInput,
  sender: theGm,
  decide({ trial: named, reason = null }, context) {
    const trial = runningTrial(context.state, named);
    warnOfLapsing(context, trial.pending);
    for (const pending of trial.pending) withdraw(context, trial, pending, null);
    for (const character of trial.order) discardAll(context, character);
    context.emit(trialEnded, { trial: trial.id, cancelled: true, reason });
  },
});

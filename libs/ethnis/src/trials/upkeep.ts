import {
  command,
  CommandInput,
  DrawingInput,
  GM_ONLY,
  line,
  Needs,
  refuse,
  Takes,
  takesReason,
  theGm,
} from '@ledger/rulebook';
import { clockAdvanced } from '@ledger/table';
import { lapseAll, withdraw } from '../checks/results.js';
import { discardAll, refreshDeck } from '../decks/hand.js';
import { playerCharacter } from '../sheets/state.js';
import { checkActionsBegun, checkTakesPart, namesOf, runningTrial, trialId } from './belligerents.js';
import { battlefieldUpdated, orderSettled, roundOpened, trialEnded, trialResolved } from './events.js';
import { battlefieldText, characterList } from './muster.js';
import { settleOrder } from './order.js';
import { turnOf } from './round.js';
import { inSight } from './state.js';
import { turnLost } from './turn-events.js';

const ROUND_SECONDS = 5;

const whichTrial = 'The Trial; may be left out while only one runs';

class UpkeepInput extends DrawingInput {
  @Takes(trialId, whichTrial) trial?: string;
  @Takes(battlefieldText, 'How things now stand') battlefield?: string;
  @Takes(characterList, 'Those who asked to Refresh. They may also do so themselves, before their next Ante')
  refresh?: readonly string[];
}

export const upkeep = command({
  name: 'ethnis.upkeep',
  summary: "Close the Round after the Narrator's turn: discard, and open the next or end a resolved Trial",
  input: UpkeepInput,
  sender: theGm,
  decide({ trial: named, battlefield, refresh = [] }, play) {
    const trial = runningTrial(play.world, named);
    checkActionsBegun(play.world, trial);
    const turn = turnOf(play.world, trial);
    if (turn !== null) {
      refuse(
        'round-not-finished',
        `Upkeep comes when everyone has acted or Held, and it is ${namesOf(play.world, [turn])}'s turn. Use ethnis.end-turn.`,
      );
    }
    for (const character of inSight(trial, trial.holding))
      play.emit(turnLost, { trial: trial.id, character });
    lapseAll(play, trial, () => true);
    for (const character of trial.order) discardAll(play, character);
    for (const character of refresh) {
      const owner = playerCharacter(play.world, character);
      checkTakesPart(play, trial.order, character);
      refreshDeck(play, owner);
    }
    if (battlefield !== undefined) play.emit(battlefieldUpdated, { trial: trial.id, battlefield });
    play.emit(clockAdvanced, { seconds: ROUND_SECONDS });
    if (trial.outcome !== null) {
      play.emit(trialEnded, { trial: trial.id, cancelled: false, reason: null });
      return;
    }
    const order = settleOrder(play, trial.ties, trial.order, trial.joining);
    play.emit(roundOpened, { trial: trial.id, round: trial.round + 1, order: inSight(trial, order) });
    play.emit(orderSettled, { trial: trial.id, order, hidden: [] }, GM_ONLY);
  },
});

class TrialInput extends CommandInput {
  @Takes(trialId, whichTrial) trial?: string;
}

class ResolveTrialInput extends TrialInput {
  @Needs(line(), 'How it came out') outcome!: string;
}

export const resolveTrial = command({
  name: 'ethnis.resolve-trial',
  summary:
    'Declare how a Trial came out. The Round runs on until all have acted, and its Upkeep ends the Trial',
  input: ResolveTrialInput,
  sender: theGm,
  decide({ trial: named, outcome }, play) {
    const trial = runningTrial(play.world, named);
    if (trial.outcome !== null)
      refuse('trial-resolved', 'This Trial is already resolved. Change its outcome with ethnis.amend-trial.');
    play.emit(trialResolved, { trial: trial.id, outcome });
  },
});

export class ReasonedTrialInput extends TrialInput {
  @takesReason reason?: string;
}

export const cancelTrial = command({
  name: 'ethnis.cancel-trial',
  summary: 'End a Trial at once, wherever it stands. Hands are discarded and no time passes',
  input: ReasonedTrialInput,
  sender: theGm,
  decide({ trial: named, reason = null }, play) {
    const trial = runningTrial(play.world, named);
    for (const pending of trial.pending) withdraw(play, trial, pending, null);
    for (const character of trial.order) discardAll(play, character);
    play.emit(trialEnded, { trial: trial.id, cancelled: true, reason });
  },
});

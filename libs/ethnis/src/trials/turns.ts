import {
  CharacterInput,
  command,
  controllerOf,
  knownActiveCharacter,
  line,
  OptionalField,
  refuse,
  RequiredField,
} from '@ledger/rules';
import { handCard } from '../choices.js';
import { cardInHand, checkNotHelpless, numericInHand, playCard } from '../decks/hand.js';
import { houseRules } from '../house-rules.js';
import { playerCharacter } from '../sheets/state.js';
import { checkMayTakeAction } from './acting.js';
import { actionAudience, namesOf, trialFoughtBy, trialOnTurnOf } from './belligerents.js';
import { checkCanAct } from './down.js';
import { phaseOf } from './round.js';
import { isHidden } from './state.js';
import { actionTaken, turnEnded, turnHeld, turnTaken } from './turn-events.js';

export const REFUSALS = [
  'already-holding',
  'card-not-named',
  'no-card-needed',
  'not-an-npc',
  'still-holding',
  'turn-begun',
  'turn-in-progress',
] as const;

const ownCharacter = controllerOf('character');
const turnStep = { input: CharacterInput, sender: ownCharacter, retractable: true };

export const hold = command({
  name: 'ethnis.hold',
  summary: 'Put off your turn until after a later one in this Round',
  ...turnStep,
  decide({ character }, context) {
    const trial = trialOnTurnOf(context, character);
    checkCanAct(context, character);
    const name = namesOf(context.state, [character]);
    if (trial.acting === character)
      refuse('turn-begun', `A Belligerent either Holds or takes their turn, and ${name} has begun theirs.`);
    if (trial.holding.includes(character)) refuse('already-holding', `${name} is already Holding.`);
    context.emit(turnHeld, { trial: trial.id, character }, actionAudience(trial, character));
  },
});

export const takeTurn = command({
  name: 'ethnis.take-turn',
  summary:
    'Take a Held turn, between two others. A turn in its usual place also begins with its first Action',
  ...turnStep,
  decide({ character }, context) {
    const trial = trialFoughtBy(context, character);
    checkCanAct(context, character);
    if (!trial.holding.includes(character) || isHidden(trial, character)) {
      trialOnTurnOf(context, character);
      if (trial.acting === character)
        refuse('turn-begun', `${namesOf(context.state, [character])} has already begun this turn.`);
    } else if (trial.acting !== null) {
      refuse(
        'turn-in-progress',
        `Actions happen one after another. Wait for ${namesOf(context.state, [trial.acting])} to end their turn.`,
      );
    } else if (!trial.ready.includes(character) && phaseOf(context, trial) !== 'narrator') {
      refuse('still-holding', 'A Held turn comes after a later one, and no turn has ended since this Hold.');
    }
    context.emit(turnTaken, { trial: trial.id, character }, actionAudience(trial, character));
  },
});

export const endTurn = command({
  name: 'ethnis.end-turn',
  summary: 'Finish your turn, or pass it',
  ...turnStep,
  decide({ character }, context) {
    const trial = trialOnTurnOf(context, character);
    context.emit(turnEnded, { trial: trial.id, character }, actionAudience(trial, character));
  },
});

class DescribedInput extends CharacterInput {
  @RequiredField(line(), 'What they do') description!: string;
}

class ActionInput extends DescribedInput {
  @OptionalField(handCard, 'The card that a Partial Action takes; a Free Action takes none') card?: string;
}

export const freeAction = command({
  name: 'ethnis.free-action',
  summary: 'Do something that takes no thought and no card',
  input: ActionInput,
  sender: ownCharacter,
  retractable: true,
  decide({ character, card, description }, context) {
    const trial = checkMayTakeAction(context, character);
    if (card !== undefined)
      refuse('no-card-needed', 'A Free Action takes no card. To spend one, use ethnis.partial-action.');
    const action = { trial: trial.id, character, kind: 'free', description } as const;
    context.emit(actionTaken, action, actionAudience(trial, character));
  },
});

export const partialAction = command({
  name: 'ethnis.partial-action',
  summary: 'Do something that takes no skill, but costs a card',
  input: ActionInput,
  sender: ownCharacter,
  decide({ character, card, description }, context) {
    const { state } = context;
    const actor = playerCharacter(state, character);
    const trial = checkMayTakeAction(context, character);
    checkNotHelpless(state, actor);
    const typed = card ?? refuse('card-not-named', 'A Partial Action costs a card. Say which.');
    const played =
      houseRules.of(state).partialActionCard === 'numeric'
        ? numericInHand(state, actor, typed, 'A Partial Action').card
        : cardInHand(state, actor, typed);
    playCard(context, actor, played);
    context.emit(actionTaken, { trial: trial.id, character, kind: 'partial', description });
  },
});

export const npcAction = command({
  name: 'ethnis.npc-action',
  summary: 'Have an NPC act by its statblock, on its turn',
  input: DescribedInput,
  sender: ownCharacter,
  decide({ character, description }, context) {
    const { kind, label } = knownActiveCharacter(context, character);
    if (kind === 'pc')
      refuse(
        'not-an-npc',
        `${label} is a player character, and acts by Free Actions, Partial Actions and Checks.`,
      );
    const trial = checkMayTakeAction(context, character);
    const action = { trial: trial.id, character, kind: 'npc', description } as const;
    context.emit(actionTaken, action, actionAudience(trial, character));
  },
});

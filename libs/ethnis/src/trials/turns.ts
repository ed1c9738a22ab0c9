import { command, line, Needs, refuse, Takes } from '@ledger/rulebook';
import { activeCharacter, CharacterInput, controllerOf } from '@ledger/table';
import { card } from '../cards/spelling.js';
import { cardPlayed } from '../decks/events.js';
import { cardInHand, checkNotHelpless, numericInHand } from '../decks/hand.js';
import { houseRules } from '../house-rules.js';
import { playerCharacter } from '../sheets/state.js';
import { namesOf, trialFoughtBy, trialOnTurnOf, witnessesOf } from './belligerents.js';
import { phaseOf } from './round.js';
import { isHidden } from './state.js';
import { actionTaken, turnEnded, turnHeld, turnTaken } from './turn-events.js';

const ownCharacter = controllerOf('character');

export const hold = command({
  name: 'ethnis.hold',
  summary: 'Put off your turn until after a later one in this Round',
  input: CharacterInput,
  sender: ownCharacter,
  retractable: true,
  decide({ character }, play) {
    const trial = trialOnTurnOf(play, character);
    const name = namesOf(play.world, [character]);
    if (trial.acting === character)
      refuse('turn-begun', `A Belligerent either Holds or takes their turn, and ${name} has begun theirs.`);
    if (trial.holding.includes(character)) refuse('already-holding', `${name} is already Holding.`);
    play.emit(turnHeld, { trial: trial.id, character }, witnessesOf(trial, character));
  },
});

export const takeTurn = command({
  name: 'ethnis.take-turn',
  summary:
    'Take a Held turn, between two others. A turn in its usual place also begins with its first Action',
  input: CharacterInput,
  sender: ownCharacter,
  retractable: true,
  decide({ character }, play) {
    const trial = trialFoughtBy(play, character);
    if (!trial.holding.includes(character) || isHidden(trial, character)) {
      trialOnTurnOf(play, character);
      if (trial.acting === character)
        refuse('turn-begun', `${namesOf(play.world, [character])} has already begun this turn.`);
    } else if (trial.acting !== null) {
      refuse(
        'turn-in-progress',
        `Actions happen one after another. Wait for ${namesOf(play.world, [trial.acting])} to end their turn.`,
      );
    } else if (!trial.ready.includes(character) && phaseOf(play.world, trial) !== 'narrator') {
      refuse('still-holding', 'A Held turn comes after a later one, and no turn has ended since this Hold.');
    }
    play.emit(turnTaken, { trial: trial.id, character }, witnessesOf(trial, character));
  },
});

export const endTurn = command({
  name: 'ethnis.end-turn',
  summary: 'Finish your turn, or pass it',
  input: CharacterInput,
  sender: ownCharacter,
  retractable: true,
  decide({ character }, play) {
    const trial = trialOnTurnOf(play, character);
    play.emit(turnEnded, { trial: trial.id, character }, witnessesOf(trial, character));
  },
});

class DescribedInput extends CharacterInput {
  @Needs(line(), 'What they do') description!: string;
}

class ActionInput extends DescribedInput {
  @Takes(card, 'The card that a Partial Action takes; a Free Action takes none') card?: string;
}

export const freeAction = command({
  name: 'ethnis.free-action',
  summary: 'Do something that takes no thought and no card',
  input: ActionInput,
  sender: ownCharacter,
  retractable: true,
  decide({ character, description, card }, play) {
    const trial = trialOnTurnOf(play, character);
    if (card !== undefined)
      refuse('no-card-needed', 'A Free Action takes no card. Leave card out, or use ethnis.partial-action.');
    const action = { trial: trial.id, character, kind: 'free', description } as const;
    play.emit(actionTaken, action, witnessesOf(trial, character));
  },
});

export const partialAction = command({
  name: 'ethnis.partial-action',
  summary: 'Do something that takes no skill, but costs a card',
  input: ActionInput,
  sender: ownCharacter,
  decide({ character, description, card }, play) {
    const { world } = play;
    const actor = playerCharacter(world, character);
    const trial = trialOnTurnOf(play, character);
    checkNotHelpless(world, actor);
    const typed = card ?? refuse('card-not-named', 'A Partial Action costs a card. Name it in card.');
    const played =
      houseRules.of(world).partialActionCard === 'numeric'
        ? numericInHand(world, actor, typed, 'At this table a Partial Action').card
        : cardInHand(world, actor, typed);
    play.emit(cardPlayed, { character, card: played });
    play.emit(actionTaken, { trial: trial.id, character, kind: 'partial', description });
  },
});

export const npcAction = command({
  name: 'ethnis.npc-action',
  summary: 'Have an NPC act by its statblock, on its turn',
  input: DescribedInput,
  sender: ownCharacter,
  decide({ character, description }, play) {
    const { kind, name } = activeCharacter(play.world, character);
    if (kind === 'pc')
      refuse(
        'not-an-npc',
        `${name} is a player character, and acts by Free Actions, Partial Actions and Checks.`,
      );
    const trial = trialOnTurnOf(play, character);
    const action = { trial: trial.id, character, kind: 'npc', description } as const;
    play.emit(actionTaken, action, witnessesOf(trial, character));
  },
});

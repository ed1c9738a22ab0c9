import {
  badField,
  bonus,
  characterId,
  command,
  id,
  Needs,
  type Play,
  refuse,
  Takes,
  takesReason,
  theGm,
} from '@ledger/rulebook';
import { activeCharacter, CharacterInput, controllerOf } from '@ledger/table';
import { isHelpless } from '../decks/hand.js';
import { obstacleId } from '../obstacles/commands.js';
import { type FactorInput, factors, sortFactors } from '../obstacles/factors.js';
import { obstacleOf } from '../obstacles/state.js';
import { playerCharacter } from '../sheets/state.js';
import { checkTakesPart, trialFoughtBy, trialOnTurnOf } from '../trials/belligerents.js';
import type { Trial } from '../trials/state.js';
import { declare, DeclareInput } from './declaring.js';
import { checkDeclared, targeted } from './events.js';
import { checkRoomFor, choosePending, opposite } from './pending.js';
import { forgo, judge, judgeAsCommitted, withdraw } from './results.js';

class CheckInput extends DeclareInput {
  @Takes(obstacleId, 'An obstacle, whose committed Target settles the Check at once') obstacle?: string;
  @Takes(characterId, 'Whom it is aimed at. A player character may Save') against?: string;
}

/** Any NPC may be aimed at, in the Trial or not, so that the answer says nothing of who is hiding. */
function allowsSave(play: Play, trial: Trial, character: string, against: string): boolean {
  if (against === character)
    refuse('against-oneself', 'A Check is not made against oneself. Leave against out.');
  if (activeCharacter(play.world, against).kind === 'npc') return false;
  checkTakesPart(play, trial.order, against);
  return true;
}

export const check = command({
  name: 'ethnis.check',
  summary: 'Attempt something on your turn: Numeric - Ante + Skill Mod, against a Target',
  input: CheckInput,
  sender: controllerOf('character'),
  decide(input, play) {
    const { character, against = null } = input;
    if (input.obstacle !== undefined && against !== null)
      badField('against', 'cannot be given with obstacle: a Check has one Target');
    const actor = playerCharacter(play.world, character);
    const trial = trialOnTurnOf(play, character);
    const obstacle = input.obstacle === undefined ? null : obstacleOf(play.world, input.obstacle);
    const defender = against !== null && allowsSave(play, trial, character, against) ? against : null;
    if (!obstacle) checkRoomFor(trial);

    const declared = declare(play, actor, input, 'A Check');
    const played = { skill: declared.skill, value: declared.value };
    const attempt = { id: `check-${play.seq}`, kind: 'check', character, played } as const;
    play.emit(checkDeclared, {
      trial: trial.id,
      pending: attempt.id,
      ...declared,
      obstacle: obstacle && { id: obstacle.id, name: obstacle.name },
      against,
    });
    if (obstacle) judgeAsCommitted(play, trial, attempt, obstacle.seen, obstacle.committed);
    if (defender === null) return;

    const save = { id: `save-${play.seq}`, kind: 'save', character: defender, played: null } as const;
    play.emit(targeted, {
      trial: trial.id,
      pending: save.id,
      character: defender,
      source: character,
      hazard: null,
      check: attempt.id,
      factors: [],
      description: null,
    });
    if (isHelpless(play.world, defender)) forgo(play, trial, save, 'helpless', attempt);
  },
});

export class PendingInput extends CharacterInput {
  @Takes(id, 'Which open Check or Save, if they have several') pending?: string;
}

class ResolveInput extends PendingInput {
  @Needs(bonus, 'The Target before Factors') target!: number;
  @Takes(factors, 'Circumstances that add to the Target. All are revealed now')
  factors?: readonly FactorInput[];
}

export const resolve = command({
  name: 'ethnis.resolve',
  summary: 'Reveal the Target of an open Check or Save',
  input: ResolveInput,
  sender: theGm,
  decide(input, play) {
    const trial = trialFoughtBy(play, input.character);
    const pending = choosePending(play.world, trial, input, 'target');
    const { seen, unseen } = sortFactors([...pending.seen, ...(input.factors ?? [])]);
    judge(play, trial, pending, input.target, [...seen, ...unseen]);
  },
});

class CancelPendingInput extends PendingInput {
  @takesReason reason?: string;
}

export const cancelPending = command({
  name: 'ethnis.cancel-pending',
  summary: 'Close an open Check or Save with no result. A card already played stays played',
  input: CancelPendingInput,
  sender: theGm,
  decide(input, play) {
    const trial = trialFoughtBy(play, input.character);
    const pending = choosePending(play.world, trial, input, 'anything');
    for (const one of [pending, opposite(trial, pending)])
      if (one) withdraw(play, trial, one, input.reason ?? null);
  },
});

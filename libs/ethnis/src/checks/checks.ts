import {
  activeCharacter,
  badField,
  bonus,
  type Character,
  characterId,
  CharacterInput,
  command,
  type CommandContext,
  controllerOf,
  line,
  OptionalField,
  ReasonField,
  refuse,
  RequiredField,
  theGm,
  Title,
} from '@ledger/rules';
import { handCard, pendingId, skillName } from '../choices.js';
import { canSave, checkNotHelpless, numericInHand, playCard } from '../decks/hand.js';
import { obstacleId } from '../obstacles/commands.js';
import { type FactorInput, factors, sortFactors } from '../obstacles/factors.js';
import { obstacleOf } from '../obstacles/state.js';
import { playerCharacter, skillOf } from '../sheets/state.js';
import { checkMayTakeAction } from '../trials/acting.js';
import { checkTakesPart, trialFoughtBy } from '../trials/belligerents.js';
import { checkCanAct } from '../trials/down.js';
import { anteOf, type Trial } from '../trials/state.js';
import { checkDeclared, targeted } from './events.js';
import { checkRoomFor, choosePending, opposite } from './pending.js';
import { forgo, judge, judgeAsCommitted, withdraw } from './results.js';

export const REFUSALS = ['against-oneself'] as const;

export class DeclareInput extends CharacterInput {
  @RequiredField(skillName, 'The Skill used; one that is not on the sheet has a Mod of 0') skill!: string;
  @RequiredField(handCard, 'A Numeric from the hand') card!: string;
  @OptionalField(line(), 'What they try') description?: string;
}

/** Plays the Numeric of a Check or a Save. Its value is the Numeric, less the Ante, plus the Skill Mod. */
export function declare(
  context: CommandContext,
  actor: Character,
  input: DeclareInput,
  action: 'A Check' | 'A Save',
) {
  const { state } = context;
  const ante =
    anteOf(state, actor.id) ??
    refuse('not-anted', `${action} takes a card, so ${actor.label} must Ante first.`);
  checkNotHelpless(state, actor);
  const { card, numeric } = numericInHand(state, actor, input.card, action);
  const { skill, mod } = skillOf(state, actor.id, input.skill);
  const value = numeric - ante + mod;
  context.quote('odds', `makes ${value}`);
  playCard(context, actor, card);
  const { description = null } = input;
  return { character: actor.id, skill, card, numeric, ante, mod, value, description };
}

class CheckInput extends DeclareInput {
  @OptionalField(obstacleId, 'An obstacle, whose committed Target settles the Check at once')
  obstacle?: string;
  @OptionalField(characterId, 'Whom it is aimed at. A player character may Save') against?: string;
}

/** Whether a Check's target may Save. Any NPC is accepted, in the Trial or not, so as not to reveal who is hiding. */
function allowsSave(context: CommandContext, trial: Trial, character: string, against: string): boolean {
  if (against === character)
    refuse('against-oneself', 'A Check is not made against oneself. Aim it at someone else, or at nobody.');
  if (activeCharacter(context.state, against).kind === 'npc') return false;
  checkTakesPart(context, trial.order, against);
  return true;
}

export const check = command({
  name: 'ethnis.check',
  summary: 'Attempt something on your turn: Numeric - Ante + Skill Mod, against a Target',
  input: CheckInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character, against = null } = input;
    if (input.obstacle !== undefined && against !== null)
      badField('against', 'cannot be given with an obstacle: a Check has one Target');
    const actor = playerCharacter(context.state, character);
    const trial = checkMayTakeAction(context, character);
    const obstacle = input.obstacle === undefined ? null : obstacleOf(context.state, input.obstacle);
    const defender = against !== null && allowsSave(context, trial, character, against) ? against : null;
    if (!obstacle) checkRoomFor(trial);

    const declared = declare(context, actor, input, 'A Check');
    const played = { skill: declared.skill, value: declared.value };
    const attempt = { id: `check-${context.seq}`, kind: 'check', character, played } as const;
    context.emit(checkDeclared, {
      trial: trial.id,
      pending: attempt.id,
      ...declared,
      obstacle: obstacle && { id: obstacle.id, name: obstacle.name },
      against,
    });
    if (obstacle) judgeAsCommitted(context, trial, attempt, obstacle.seen, obstacle.committed);
    if (defender === null) return;

    const save = { id: `save-${context.seq}`, kind: 'save', character: defender, played: null } as const;
    context.emit(targeted, {
      trial: trial.id,
      pending: save.id,
      character: defender,
      source: character,
      hazard: null,
      check: attempt.id,
      factors: [],
      description: null,
    });
    if (!canSave(context, defender)) forgo(context, trial, save, 'helpless', attempt);
  },
});

export class PendingInput extends CharacterInput {
  @Title('Check or Save')
  @OptionalField(pendingId, 'Which open Check or Save, if they have several')
  pending?: string;
}

class ResolveInput extends PendingInput {
  @RequiredField(bonus, 'The Target before Factors') target!: number;
  @OptionalField(factors, 'Circumstances that add to the Target. All are revealed now')
  factors?: readonly FactorInput[];
}

export const resolve = command({
  name: 'ethnis.resolve',
  summary: 'Reveal the Target of an open Check or Save',
  input: ResolveInput,
  sender: theGm,
  decide(input, context) {
    const trial = trialFoughtBy(context, input.character);
    const pending = choosePending(context.state, trial, input, 'target');
    checkCanAct(context, input.character);
    const { seen, unseen } = sortFactors([...pending.seen, ...(input.factors ?? [])]);
    judge(context, trial, pending, input.target, [...seen, ...unseen]);
  },
});

class CancelPendingInput extends PendingInput {
  @ReasonField reason?: string;
}

export const cancelPending = command({
  name: 'ethnis.cancel-pending',
  summary: 'Close an open Check or Save with no result. A card already played stays played',
  audit: 'correction',
  input: CancelPendingInput,
  sender: theGm,
  decide(input, context) {
    const trial = trialFoughtBy(context, input.character);
    const pending = choosePending(context.state, trial, input, 'anything');
    for (const one of [pending, opposite(trial, pending)])
      if (one) withdraw(context, trial, one, input.reason ?? null);
  },
});

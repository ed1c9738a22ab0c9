import { command, fits, OptionalField, ReasonInput, refuse, RequiredField, theGm } from '@ledger/rules';
import { actorOf, called } from '../actors.js';
import { type Attribute, attribute, titleOf } from '../attributes.js';
import { heldAttackId } from '../choices.js';
import { ActorInput } from './declarations.js';
import { algorithmStopped, attackCancelled, conflictEnded, defendCancelled } from './events.js';
import { warnOfWhatEnds } from './quotes.js';
import { conflict, runOf } from './state.js';

export const REFUSALS = ['no-algorithm-running', 'no-attack', 'no-conflict', 'no-defend'] as const;

export const endConflict = command({
  name: 'donnerjack.end-conflict',
  summary: 'Stop counting ticks. Declarations, Defends, running algorithms and held Attacks all end',
  input: ReasonInput,
  sender: theGm,
  decide({ reason = null }, context) {
    const { underWay, tick } = conflict.of(context.state);
    if (!underWay && tick === 1)
      refuse('no-conflict', 'No conflict is under way. The first declaration begins one.');
    warnOfWhatEnds(context);
    context.emit(conflictEnded, { reason });
  },
});

export const stopAlgorithm = command({
  name: 'donnerjack.stop-algorithm',
  summary: 'Break off a running algorithm, as no aion can. The Attacks that it held fire with the next tick',
  audit: 'correction',
  input: ActorInput,
  sender: theGm,
  decide({ actor, reason = null }, context) {
    const { form } = actorOf(context.state, actor);
    const { by, algorithm, name } =
      runOf(context.state, actor) ??
      refuse('no-algorithm-running', `${called(context.state, form)} runs no algorithm.`);
    context.emit(algorithmStopped, { actor, by, algorithm, name, reason });
  },
});

class CancelDefendInput extends ActorInput {
  @OptionalField(attribute, "The Attribute that it guards against; all the actor's Defends by default")
  attribute?: Attribute;
}

export const cancelDefend = command({
  name: 'donnerjack.cancel-defend',
  summary: 'Take down a standing Defend',
  audit: 'correction',
  input: CancelDefendInput,
  sender: theGm,
  decide({ actor, attribute: named, reason = null }, context) {
    const { form } = actorOf(context.state, actor);
    const { defends } = conflict.of(context.state);
    const standing = defends.where('actor', actor).filter(({ attribute }) => fits(named, attribute));
    if (standing.length === 0)
      refuse(
        'no-defend',
        `${called(context.state, form)} has no Defend standing${named ? ` against ${titleOf(named)}` : ''}.`,
      );
    for (const { by, attribute } of standing) context.emit(defendCancelled, { actor, by, attribute, reason });
  },
});

class AttackInput extends ReasonInput {
  @RequiredField(heldAttackId, "The held Attack, as the tick's view lists it") attack!: string;
}

export const cancelAttack = command({
  name: 'donnerjack.cancel-attack',
  summary: 'Take away a held Attack',
  audit: 'correction',
  input: AttackInput,
  sender: theGm,
  decide({ attack, reason = null }, context) {
    const { attacker, by, target, against } =
      conflict.of(context.state).held.find((held) => held.id === attack) ??
      refuse('no-attack', 'That Attack is not held: it has fired, or was never made.');
    context.emit(attackCancelled, { attack, attacker, by, target, against, reason });
  },
});

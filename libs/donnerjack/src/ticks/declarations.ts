import {
  badField,
  checkControls,
  command,
  flag,
  listOf,
  OptionalField,
  ReasonInput,
  refuse,
  RequiredField,
  type RuleChange,
  type Sender,
  type State,
  theGm,
  Title,
} from '@ledger/rules';
import { actorOf, called, findActor } from '../actors.js';
import { findAlgorithm, MAX_STEPS } from '../algorithms/state.js';
import { type Attribute, attribute } from '../attributes.js';
import { actorId } from '../choices.js';
import { findPersona } from '../personae/state.js';
import { findProge } from '../proges/state.js';
import { manifestTakesATick, moveTakesATick, withdrawalEndsConflict } from '../rule-changes.js';
import { actionDeclared, coreRuled, declarationCancelled, type Named } from './declaration-events.js';
import { DeclareInput, draft } from './drafting.js';
import { conflictBegan } from './events.js';
import { endIfNobodyActs } from './lapsing.js';
import { checkMayDeclare, checkChangeTakesTwoTicks, checkLegal, checkRoom } from './legality.js';
import { quoteDeclaration } from './quotes.js';
import { type Action, coreParts, type Declared } from './shapes.js';
import { conflict, type Declaration, declarationAudience, declarationOf } from './state.js';
import { checkTick } from './tick-input.js';

export const REFUSALS = ['no-declaration', 'not-core'] as const;

const playerOfActor: Sender<{ readonly actor: string }> = {
  role: 'player',
  check: ({ actor }, context) => checkControls(context, actorOf(context.state, actor).form.aion),
};

export class ActorInput extends ReasonInput {
  @RequiredField(actorId, 'An aion, an avatar or a proge') actor!: string;
}

function standingDeclaration(state: State, actor: string): Declaration {
  const { form } = actorOf(state, actor);
  return (
    declarationOf(state, actor) ??
    refuse('no-declaration', `${called(state, form)} has declared nothing this tick.`)
  );
}

const ADDED_ACTIONS: Partial<Record<Action, RuleChange>> = {
  manifest: manifestTakesATick,
  move: moveTakesATick,
};

function namedIn(state: State, { target, proge, createsProge, persona, algorithm }: Declared): Named {
  return {
    target: target === null ? undefined : findActor(state, target)?.form,
    proge: proge === null || createsProge ? undefined : findProge(state, proge)?.name,
    persona: persona === null ? undefined : findPersona(state, persona)?.name,
    algorithm: algorithm === null ? undefined : findAlgorithm(state, algorithm)?.name,
  };
}

export const declare = command({
  name: 'donnerjack.declare',
  summary: "Secretly choose an actor's action for this tick, or change it",
  input: DeclareInput,
  sender: playerOfActor,
  decide(input, context) {
    const { state } = context;
    const addedBy = ADDED_ACTIONS[input.action];
    if (addedBy && !context.rules.has(addedBy)) badField('action', 'is not one of these rules');
    checkTick(state, input);
    const actor = actorOf(state, input.actor);
    checkMayDeclare(context, actor, input.action);
    const declared = draft(state, actor, input);
    checkLegal(context, declared);
    checkChangeTakesTwoTicks(context, declared);
    quoteDeclaration(context, declared);
    checkRoom(context, declared);
    if (!conflict.of(state).underWay) context.emit(conflictBegan, {});
    context.emit(
      actionDeclared,
      { ...declared, named: namedIn(state, declared) },
      declarationAudience(actor.form),
    );
  },
});

export const cancelDeclaration = command({
  name: 'donnerjack.cancel-declaration',
  summary: "Take back an actor's declaration",
  input: ActorInput,
  sender: playerOfActor,
  decide({ actor, reason = null }, context) {
    const { by } = standingDeclaration(context.state, actor);
    context.emit(declarationCancelled, { actor, by, reason }, declarationAudience(by));
    if (context.rules.has(withdrawalEndsConflict)) endIfNobodyActs(context);
  },
});

class RulingInput extends ActorInput {
  @OptionalField(flag, 'false denies it, and the actor passes unless it declares again') approved?: boolean;
  @OptionalField(attribute, 'The Attribute to link it with; the one proposed by default')
  attribute?: Attribute;
  @Title('Attributes, step by step')
  @OptionalField(
    listOf(attribute, { min: 1, max: MAX_STEPS }),
    'Or one for each Core step of an algorithm, in order',
  )
  attributes?: readonly Attribute[];
}

function linksFor(parts: ReturnType<typeof coreParts>, { attribute, attributes }: RulingInput) {
  if (attributes && attribute) badField('attributes', 'must not be given as well as one Attribute for all');
  if (attributes && attributes.length !== parts.length)
    badField('attributes', `must list ${parts.length}, one for each Core step`);
  return (
    attributes ??
    parts.map(
      (part) => attribute ?? part.attribute ?? badField('attribute', 'is required, as none was proposed'),
    )
  );
}

export const ruleOnCore = command({
  name: 'donnerjack.rule-on-core',
  summary: 'Approve or deny a declared Core action, and pick its Attribute',
  input: RulingInput,
  sender: theGm,
  decide(input, context) {
    const { actor, approved = true, reason = null } = input;
    const declaration = standingDeclaration(context.state, actor);
    const { by } = declaration;
    const parts = coreParts(declaration);
    if (parts.length === 0) refuse('not-core', `${called(context.state, by)} has declared no Core action.`);
    const attributes = approved ? linksFor(parts, input) : [];
    context.emit(coreRuled, { actor, by, approved, attributes, reason }, declarationAudience(by));
    // Checked again now that its Attribute is known. An earlier denial freed the Persona, which may now be busy.
    if (approved) checkLegal(context, standingDeclaration(context.state, actor));
  },
});

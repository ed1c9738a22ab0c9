import {
  badField,
  type FieldType,
  line,
  listOf,
  name,
  nested,
  oneOf,
  OptionalField,
  refuse,
  RequiredField,
  type State,
  unusedIf,
} from '@ledger/rules';
import { type Actor, called, findActor } from '../actors.js';
import { type Place, PLACES } from '../aions/state.js';
import { MAX_STEPS } from '../algorithms/state.js';
import { type Attribute, attribute } from '../attributes.js';
import { actorId, algorithmId, personaId, progeName, targetId } from '../choices.js';
import { meantBy, progesOf } from '../proges/state.js';
import { ownAlgorithm } from './legality.js';
import { type Action, ACTIONS, type Declared, type Step } from './shapes.js';
import { TickInput } from './tick-input.js';

export const REFUSALS = ['no-core-step', 'no-haque-step', 'not-your-proge'] as const;

type Detail = keyof DeclareInput;

const FIELDS: Readonly<Record<Action, { needs: readonly Detail[]; takes: readonly Detail[] }>> = {
  haque: { needs: ['attribute'], takes: ['proge', 'persona', 'target'] },
  attack: { needs: ['attribute', 'target'], takes: ['persona'] },
  defend: { needs: ['attribute'], takes: ['persona'] },
  disrupt: { needs: ['attribute', 'target'], takes: ['persona'] },
  algorithm: { needs: ['algorithm'], takes: ['proge', 'persona', 'target', 'steps'] },
  unhaque: { needs: ['persona'], takes: ['proge', 'target'] },
  bind: { needs: ['persona'], takes: ['target'] },
  pass: { needs: [], takes: [] },
  manifest: { needs: ['persona'], takes: ['avatar'] },
  move: { needs: ['place'], takes: ['site'] },
};

const verb = (action: Action) => (action === 'algorithm' ? 'run an algorithm' : action);

/** A field that only some actions need or take. */
const detail = (type: FieldType) =>
  unusedIf(type, (input, field) => {
    const action = ACTIONS.find((one) => one === input.action);
    const isUsed = !action || [...FIELDS[action].needs, ...FIELDS[action].takes].includes(field as Detail);
    return !isUsed && `has no use if you ${verb(action)}`;
  });

class StepInput {
  @OptionalField(targetId, "This step's own target") target?: string;
  @OptionalField(personaId, 'The Persona for this Core step') persona?: string;
}

export class DeclareInput extends TickInput {
  @RequiredField(actorId, 'An aion, an avatar or an independent proge') actor!: string;
  @RequiredField(oneOf(ACTIONS), 'What it does this tick') action!: Action;
  @OptionalField(
    detail(attribute),
    'The Attribute used, or guarded against; the GM picks that of a Core action',
  )
  attribute?: Attribute;
  @OptionalField(detail(targetId), 'The actor to attack or disrupt, or the avatar to bind a Persona into')
  target?: string;
  @OptionalField(
    detail(progeName),
    'The proge that a haque or an algorithm empowers, or a name for the one it creates',
  )
  proge?: string;
  @OptionalField(detail(personaId), 'Makes it a Core action; or the Persona to unhaque, bind or manifest')
  persona?: string;
  @OptionalField(detail(algorithmId), 'The algorithm to run') algorithm?: string;
  @OptionalField(
    detail(listOf(nested(StepInput), { max: MAX_STEPS })),
    "A row for each of the algorithm's steps, in order. An empty one takes the declaration's target and Persona",
  )
  steps?: readonly StepInput[];
  @OptionalField(detail(name), "The name of the avatar to manifest; its Persona's by default")
  avatar?: string;
  @OptionalField(detail(oneOf(PLACES)), 'Where the god moves to') place?: Place;
  @OptionalField(detail(name), 'The site there, in your own words') site?: string;
  @OptionalField(line(500), 'What the actor is after. Everyone reads it once the tick resolves')
  intent?: string;
}

function checkNeededFields(input: DeclareInput) {
  for (const field of FIELDS[input.action].needs) {
    const leftToTheGm = field === 'attribute' && input.persona !== undefined;
    if (input[field] === undefined && !leftToTheGm) badField(field, `is required to ${verb(input.action)}`);
  }
}

function stepsOf(state: State, actor: Actor, algorithm: string, input: DeclareInput): Step[] {
  const { name, steps } = ownAlgorithm(state, actor.form.aion, algorithm);
  if (actor.form.kind !== 'avatar' && steps.some(({ core }) => core))
    refuse(
      'persona-not-in-avatar',
      `${name} has a Core step, so only an avatar can run it. Declare it for an avatar that holds a Persona.`,
    );
  if ((input.steps?.length ?? 0) > steps.length)
    badField('steps', `must list at most the ${steps.length} of ${name}`);
  if (input.persona !== undefined && !steps.some(({ core }) => core))
    refuse('no-core-step', `${name} has no Core step, so it draws on no Persona.`);
  if (input.proge !== undefined && !steps.some(({ action }) => action === 'haque'))
    refuse('no-haque-step', `${name} has no haque, so it builds no proge.`);

  return steps.map(({ action, attribute, core }, index) => {
    const own = input.steps?.[index];
    const step = `step ${index + 1} of ${name}`;
    if (own?.persona !== undefined && !core)
      badField(`steps[${index}].persona`, `has no use: ${step} is not Core`);
    if (own?.target !== undefined && action === 'defend')
      badField(`steps[${index}].target`, `has no use: ${step} is a Defend`);
    const aimed = action === 'attack' || action === 'disrupt';
    return {
      action,
      attribute,
      target: own?.target ?? (aimed ? (input.target ?? badField('target', `is required for ${step}`)) : null),
      persona: core
        ? (own?.persona ?? input.persona ?? badField('persona', `is required for Core ${step}`))
        : null,
    };
  });
}

function progeMeant(state: State, { form }: Actor, typed: string | undefined) {
  if (typed === undefined) return { proge: null, createsProge: false };
  const own = meantBy(typed, progesOf(state, form.aion));
  if (own) return { proge: own.id, createsProge: false };
  const other = findActor(state, typed);
  if (other) {
    refuse(
      'not-your-proge',
      `That name is taken by ${called(state, other.form)}. Empower a proge of your own, or give the new one another name.`,
    );
  }
  return { proge: typed, createsProge: true };
}

/** Expands the input into a full declaration. `checkLegal` decides whether the actor may make it. */
export function draft(state: State, actor: Actor, input: DeclareInput): Declared {
  checkNeededFields(input);
  const { action, attribute = null, target = null, persona = null, algorithm = null, intent = null } = input;
  const work = progeMeant(state, actor, input.proge);
  const { avatar, place, site } = input;
  const aim = { actor: actor.id, by: actor.form, action, attribute, target };
  const plain = { ...aim, ...work, persona, algorithm, steps: [], intent, avatar, place, site };
  if (algorithm !== null)
    return { ...plain, target: null, persona: null, steps: stepsOf(state, actor, algorithm, input) };
  if (action === 'bind') return { ...plain, target: target ?? actor.id };
  if (action === 'unhaque')
    return { ...plain, target: target ?? work.proge, proge: null, createsProge: false };
  return plain;
}

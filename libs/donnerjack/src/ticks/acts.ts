import { type CommandContext, findCharacter, isId, Refusal, type State, unknown } from '@ledger/rules';
import { actorOf, isActorId, newActorName } from '../actors.js';
import type { Attribute } from '../attributes.js';
import { meantBy, progesOf } from '../proges/state.js';
import { reusedIdsInheritNothing } from '../rule-changes.js';
import { actionLapsed, algorithmStarted, algorithmStepped } from './events.js';
import { checkLegal, ownAlgorithm, targetOf } from './legality.js';
import type { Action, Declared, Form, Work } from './shapes.js';
import { liveDeclarations, type Reference, runs } from './state.js';

/** What one actor does in the tick being resolved: its declaration, or its algorithm's next step. */
export interface Act extends Omit<Declared, 'createsProge' | 'algorithm' | 'steps'> {
  readonly inAlgorithm: boolean;
}

export type Attributed = Act & { readonly attribute: Attribute };
export type Aimed = Attributed & { readonly target: string; readonly against: Form };

export const actsOf = (acts: readonly Act[], action: Action): Attributed[] =>
  acts.filter((act): act is Attributed => act.action === action && act.attribute !== null);

export const aimedActsOf = (state: State, acts: readonly Act[], action: Action): Aimed[] =>
  actsOf(acts, action).flatMap(({ target, ...act }) =>
    target === null ? [] : { ...act, target, against: actorOf(state, target).form },
  );

/** Resolves a typed name to a proge: one that the god has, one that it is building, or else a new one. */
export function workOn(context: CommandContext, aion: string, typed: string): Work {
  const { state } = context;
  const own = meantBy(typed, progesOf(state, aion));
  if (own) return { id: own.id, name: own.name, isNew: false };
  const planned = runs(state).flatMap(({ by, proge }) => (by.aion === aion ? (proge ?? []) : []));
  const asId = typed.toLowerCase();
  const isFree = isId(asId) && !isActorId(state, asId) && !findCharacter(state, asId);
  return (
    meantBy(typed, planned) ?? {
      id: isFree ? asId : newActorName(context, 'proge', aion, { name: typed }).id,
      name: typed,
      isNew: true,
    }
  );
}

/** Whether an action can still be taken. If not it lapses, since a refusal would hold up everyone else's. */
function stillStands(
  context: CommandContext,
  { actor, by, action }: Pick<Act, 'actor' | 'by' | 'action'>,
  check: () => void,
) {
  try {
    check();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    context.emit(actionLapsed, { actor, by, action, cause: error.code });
    return false;
  }
}

/** Refuses a reference to something that has left play, even if something else now has its id. */
function checkNotReplaced({ rules }: CommandContext, gone: Reference | undefined) {
  if (gone && rules.has(reusedIdsInheritNothing)) unknown(gone.kind, gone.id);
}

function start(context: CommandContext, { actor, by, proge, steps, intent }: Declared, algorithm: string) {
  context.emit(algorithmStarted, {
    actor,
    by,
    algorithm,
    name: ownAlgorithm(context.state, by.aion, algorithm).name,
    ticks: steps.length,
    proge: proge === null ? null : workOn(context, by.aion, proge),
    intent,
  });
}

function nextSteps(context: CommandContext): Act[] {
  return runs(context.state).flatMap(
    ({ actor, by, algorithm, name, ticks, proge, stepsLeft, goneTargets }) => {
      const [step] = stepsLeft;
      if (!step) return [];
      const number = ticks - stepsLeft.length + 1;
      context.emit(algorithmStepped, { actor, by, algorithm, name, step: number, ticks });
      const act = { ...step, actor, by, proge: proge?.id ?? null, intent: null, inAlgorithm: true };
      const checkTarget = () => {
        if (step.target === null) return;
        targetOf(context.state, step.target);
        if (goneTargets.includes(step.target)) checkNotReplaced(context, { kind: 'target', id: step.target });
      };
      return stillStands(context, act, checkTarget) ? act : [];
    },
  );
}

/** Starts the declared algorithms, and returns every act of this tick. The order never shows who declared first. */
export function gatherActs(context: CommandContext): Act[] {
  const { state, rules } = context;
  const standing = liveDeclarations(context)
    .filter(({ ruling }) => ruling !== 'denied')
    .filter((declared) =>
      stillStands(context, declared, () => {
        checkLegal({ state, rules }, declared);
        checkNotReplaced(context, declared.gone);
      }),
    );
  for (const declared of standing)
    if (declared.algorithm !== null) start(context, declared, declared.algorithm);
  return [...nextSteps(context), ...standing.map((declared) => ({ ...declared, inAlgorithm: false }))];
}

import { type CommandContext, counted, refuse, refuseInSecret, type State, unknown } from '@ledger/rules';
import { type Actor, actorOf, called, calledById } from '../actors.js';
import { checkCanAct } from '../aions/down.js';
import { livingAion } from '../aions/state.js';
import { type Algorithm, findAlgorithm } from '../algorithms/state.js';
import { checkRoomForAvatar } from '../avatars/manifesting.js';
import { dormantPersona, ownPersona } from '../personae/moves.js';
import { findPersona, type Persona } from '../personae/state.js';
import { checkRoomForProge, MAX_EMPOWERMENTS, progeOf } from '../proges/state.js';
import { severalDefends, twoTickChange } from '../rule-changes.js';
import { type Action, coreParts, type Declared } from './shapes.js';
import {
  conflict,
  type Declaration,
  declarations,
  type Defend,
  isBeingBuilt,
  liveDeclarations,
  runOf,
  runs,
} from './state.js';

export const REFUSALS = [
  'algorithm-running',
  'beyond-a-proge',
  'not-your-avatar',
  'only-a-god-moves',
  'own-target',
  'persona-busy',
  'persona-dormant',
  'persona-not-in-avatar',
  'proge-unfinished',
  'too-many-actors',
  'too-many-empowerments',
  'too-much-waiting',
  'two-ticks-to-change',
] as const;

// With an algorithm's 12 steps, these two keep a tick within the 1,000 events of one entry.
const MAX_ACTING = 40;
const MAX_WAITING = 200;

type Situation = Pick<CommandContext, 'state' | 'rules'>;

/** Another god's algorithm is refused as if it did not exist. */
export function ownAlgorithm(state: State, aion: string, id: string): Algorithm {
  const algorithm = findAlgorithm(state, id);
  return algorithm?.character === aion ? algorithm : unknown('algorithm', id);
}

export function checkMayDeclare(context: CommandContext, { id, form }: Actor, action: Action): void {
  const { state } = context;
  livingAion(state, form.aion);
  checkCanAct(context, form.aion);
  if (form.kind === 'proge' && ['algorithm', 'unhaque', 'bind', 'manifest'].includes(action)) {
    refuse(
      'beyond-a-proge',
      `${called(state, form)} cannot run algorithms or move Personae. Only an aion or an avatar can.`,
    );
  }
  if (action === 'move' && form.kind !== 'aion')
    refuse(
      'only-a-god-moves',
      `${called(state, form)} has no place of its own. Declare the move for its aion.`,
    );
  const run = runOf(state, id);
  if (run) {
    refuse(
      'algorithm-running',
      `${called(state, form)} cannot abandon ${run.name}, which has ${counted(run.stepsLeft.length, 'tick')} to run.`,
    );
  }
  if (isBeingBuilt(state, id))
    refuse('proge-unfinished', `${called(state, form)} cannot act until the algorithm that builds it ends.`);
}

export function targetOf(state: State, id: string): Actor {
  const target = actorOf(state, id, 'target');
  livingAion(state, target.form.aion);
  return target;
}

/** The declarations of the same god's other actors. Refusals read only these, and so reveal no rival's plans. */
const declaredAlongside = (state: State, { actor, by }: Declared): Declaration[] =>
  declarations(state).filter(
    (other) => other.by.aion === by.aion && other.actor !== actor && other.ruling !== 'denied',
  );

function checkFree(context: Situation, persona: Persona, declared: Declared) {
  const { state } = context;
  const isReplaced = ({ actor, attribute }: Defend) =>
    declared.action === 'defend' &&
    declared.actor === actor &&
    (declared.attribute === attribute || !context.rules.has(severalDefends));
  const { held, defends } = conflict.of(state);
  const acts = [
    ...declaredAlongside(state, declared).flatMap((other) =>
      [other, ...other.steps].map((act) => ({ act, title: 'another action this tick' })),
    ),
    ...runs(state).flatMap(({ name, stepsLeft }) => stepsLeft.map((act) => ({ act, title: name }))),
    ...held.map((act) => ({ act, title: 'a held Attack' })),
    ...defends
      .where('persona', persona.id)
      .filter((defend) => !isReplaced(defend))
      .map((act) => ({ act, title: 'a standing Defend' })),
  ];
  const busy = acts.find(({ act }) => act.persona === persona.id);
  if (busy)
    refuse(
      'persona-busy',
      `${persona.name} is serving ${busy.title}, and a Persona serves one act at a time.`,
    );
}

function checkCore(context: Situation, declared: Declared) {
  const { state } = context;
  const drawnOn = coreParts(declared).flatMap(({ persona }) => persona ?? []);
  for (const [index, id] of drawnOn.entries()) {
    const persona = ownPersona(state, declared.by.aion, id);
    if (persona.status === 'haqued') {
      refuse(
        'persona-busy',
        `${persona.name} is haqued into ${calledById(state, persona.host)}, and a Persona serves one act or proge at a time. Unhaque it first.`,
      );
    }
    if (persona.host !== declared.actor) {
      refuse(
        'persona-not-in-avatar',
        `A Core action needs its Persona in the acting avatar, and ${persona.name} is ${
          persona.host === null
            ? 'dormant. Manifest it, or bind it into an avatar'
            : `in ${calledById(state, persona.host)}. Declare for that avatar`
        }.`,
      );
    }
    if (drawnOn.indexOf(id) < index)
      refuse('persona-busy', `${persona.name} serves one act at a time. Give each Core step its own.`);
    checkFree(context, persona, declared);
  }
}

function checkUnhaque(context: Situation, declared: Declared, id: string) {
  const { state } = context;
  const persona = ownPersona(state, declared.by.aion, id);
  if (persona.host === null) refuse('persona-dormant', `${persona.name} is dormant already.`);
  if (declared.target !== null && declared.target !== persona.host)
    refuse(
      'wrong-host',
      `${persona.name} is in ${calledById(state, persona.host)}, not in ${calledById(state, declared.target)}.`,
    );
  checkFree(context, persona, declared);
}

/** To change an avatar's Persona, one is unhaqued and then the other is bound: two ticks, whichever actors declare them. */
export function checkChangeTakesTwoTicks({ state, rules }: Situation, declared: Declared): void {
  if (!rules.has(twoTickChange)) return;
  const hostLeft = ({ action, persona }: Declared) =>
    action === 'unhaque' && persona !== null ? findPersona(state, persona)?.host : undefined;
  const replaces = (bind: Declared, unhaque: Declared) =>
    bind.action === 'bind' && bind.target === hostLeft(unhaque);
  if (
    declaredAlongside(state, declared).some((other) => replaces(declared, other) || replaces(other, declared))
  ) {
    refuse(
      'two-ticks-to-change',
      "Changing an avatar's Persona takes two ticks. Unhaque one in this tick, and bind the other in the next.",
    );
  }
}

function checkManifest(context: Situation, declared: Declared, id: string) {
  checkRoomForAvatar(context.state, declared.by.aion);
  checkFree(context, dormantPersona(context.state, declared.by.aion, id), declared);
}

function checkBind(context: Situation, declared: Declared, id: string) {
  const { state } = context;
  const { form } = targetOf(state, declared.target ?? declared.actor);
  if (form.kind !== 'avatar' || form.aion !== declared.by.aion) {
    refuse(
      'not-your-avatar',
      `A Persona is bound into an avatar of its own aion, which ${called(state, form)} is not. Name one as the target.`,
    );
  }
  checkFree(context, dormantPersona(state, declared.by.aion, id), declared);
}

function checkAct(context: Situation, declared: Declared) {
  const { state } = context;
  const { actor, by, algorithm, proge } = declared;
  if (algorithm !== null) ownAlgorithm(state, by.aion, algorithm);
  if (proge !== null && !declared.createsProge && progeOf(state, proge).aion !== by.aion)
    unknown('proge', proge);
  for (const act of [declared, ...declared.steps]) {
    if (act.target !== null) targetOf(state, act.target);
    if (act.target === actor && act.action !== 'haque')
      refuse('own-target', `${called(state, by)} cannot ${act.action} itself. Name another target.`);
  }
  checkCore(context, declared);
}

/** Asked when an action is declared, and again when the tick resolves, as the GM may have changed things since. */
export function checkLegal(context: Situation, declared: Declared): void {
  const { action, persona } = declared;
  if (persona !== null && action === 'unhaque') checkUnhaque(context, declared, persona);
  else if (persona !== null && action === 'bind') checkBind(context, declared, persona);
  else if (persona !== null && action === 'manifest') checkManifest(context, declared, persona);
  else checkAct(context, declared);
}

export function checkRoom(
  context: CommandContext,
  { actor, by, action, proge, createsProge }: Declared,
): void {
  const { state, sender } = context;
  const running = runs(state);
  const waiting = running.reduce((sum, run) => sum + run.stepsLeft.length, conflict.of(state).held.length);
  if (waiting >= MAX_WAITING && (action === 'attack' || action === 'algorithm')) {
    refuse(
      'too-much-waiting',
      `${MAX_WAITING} held Attacks and algorithm steps are waiting. No more can join until some have fired.`,
    );
  }
  if (createsProge) checkRoomForProge(state, by.aion);
  else if (proge !== null && progeOf(state, proge).empowerments.length >= MAX_EMPOWERMENTS)
    refuse('too-many-empowerments', `A proge takes no more haques after ${MAX_EMPOWERMENTS}.`);
  // Only the GM knows how many have declared.
  const refuseFull = sender.role === 'gm' ? refuse : refuseInSecret;
  if (
    liveDeclarations(context).filter((other) => other.actor !== actor).length + running.length >=
    MAX_ACTING
  )
    refuseFull('too-many-actors', `At most ${MAX_ACTING} actors act in one tick.`);
}

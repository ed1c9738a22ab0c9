import { counted, refuse, unknown, type World } from '@ledger/rulebook';
import { type Actor, actorOf, called } from '../actors.js';
import { livingAion } from '../aions/state.js';
import { type Algorithm, findAlgorithm } from '../algorithms/state.js';
import { dormantPersona, ownPersona } from '../personae/moves.js';
import type { Persona } from '../personae/state.js';
import { checkRoomForProge, MAX_EMPOWERMENTS, progeOf } from '../proges/state.js';
import { type Action, coreParts, type Declared } from './shapes.js';
import { conflict, declarations, defends, isBeingBuilt, runOf, runs } from './state.js';

// With an algorithm's 12 steps, these two keep a tick within the 1,000 events of one entry.
const MAX_ACTING = 40;
const MAX_WAITING = 200;

/** Another god's algorithm reads like one that does not exist. */
export function ownAlgorithm(world: World, aion: string, id: string): Algorithm {
  const algorithm = findAlgorithm(world, id);
  return algorithm?.character === aion ? algorithm : unknown('algorithm', id);
}

export function checkCanAct(world: World, { id, form }: Actor, action: Action): void {
  livingAion(world, form.aion);
  if (form.kind === 'proge' && ['algorithm', 'unhaque', 'bind'].includes(action)) {
    refuse(
      'beyond-a-proge',
      `${called(world, form)} cannot run algorithms or move Personae. Only an aion or an avatar can.`,
    );
  }
  const run = runOf(world, id);
  if (run) {
    refuse(
      'algorithm-running',
      `${called(world, form)} cannot abandon ${run.name}, which has ${counted(run.stepsLeft.length, 'tick')} to run.`,
    );
  }
  if (isBeingBuilt(world, id))
    refuse('proge-unfinished', `${called(world, form)} cannot act until the algorithm that builds it ends.`);
}

export function targetOf(world: World, id: string): Actor {
  const target = actorOf(world, id, 'target');
  livingAion(world, target.form.aion);
  return target;
}

/** Only this god's own declarations are read, so that a refusal gives away nobody else's. */
function checkFree(world: World, persona: Persona, { actor, by, action }: Declared): void {
  const acts = [
    ...declarations(world)
      .filter((other) => other.by.aion === by.aion && other.actor !== actor && other.ruling !== 'denied')
      .flatMap((other) => [other, ...other.steps].map((act) => ({ act, title: 'another action this tick' }))),
    ...runs(world).flatMap(({ name, stepsLeft }) => stepsLeft.map((act) => ({ act, title: name }))),
    ...conflict.of(world).held.map((act) => ({ act, title: 'a held Attack' })),
    ...defends(world)
      .filter((defend) => !(defend.actor === actor && action === 'defend'))
      .map((act) => ({ act, title: 'a standing Defend' })),
  ];
  const busy = acts.find(({ act }) => act.persona === persona.id);
  if (busy)
    refuse(
      'persona-busy',
      `${persona.name} is serving ${busy.title}, and a Persona serves one act at a time.`,
    );
}

function checkCore(world: World, declared: Declared): void {
  const drawnOn = coreParts(declared).flatMap(({ persona }) => persona ?? []);
  for (const [index, id] of drawnOn.entries()) {
    const persona = ownPersona(world, declared.by.aion, id);
    if (persona.status === 'haqued') {
      refuse(
        'persona-busy',
        `${persona.name} is haqued into "${persona.host ?? ''}", and a Persona serves one act or proge at a time. Unhaque it first.`,
      );
    }
    if (persona.host !== declared.actor) {
      refuse(
        'persona-not-in-avatar',
        `A Core action needs its Persona in the acting avatar, and ${persona.name} is ${
          persona.host === null ? 'dormant' : `in "${persona.host}"`
        }.`,
      );
    }
    if (drawnOn.indexOf(id) < index)
      refuse(
        'persona-busy',
        `${persona.name} serves one act at a time. Give each Core step its own, in steps.`,
      );
    checkFree(world, persona, declared);
  }
}

function checkUnhaque(world: World, declared: Declared, id: string): void {
  const persona = ownPersona(world, declared.by.aion, id);
  if (persona.host === null) refuse('persona-dormant', `${persona.name} is dormant already.`);
  if (declared.target !== null && declared.target !== persona.host)
    refuse('wrong-host', `${persona.name} is in "${persona.host}", not in "${declared.target}".`);
  checkFree(world, persona, declared);
}

function checkBind(world: World, declared: Declared, id: string): void {
  const { form } = targetOf(world, declared.target ?? declared.actor);
  if (form.kind !== 'avatar' || form.aion !== declared.by.aion) {
    refuse(
      'not-your-avatar',
      `A Persona is bound into an avatar of its own aion, which ${called(world, form)} is not. Name one as the target.`,
    );
  }
  checkFree(world, dormantPersona(world, declared.by.aion, id), declared);
}

function checkDeed(world: World, declared: Declared): void {
  const { actor, by, algorithm, proge } = declared;
  if (algorithm !== null) ownAlgorithm(world, by.aion, algorithm);
  if (proge !== null && !declared.createsProge && progeOf(world, proge).aion !== by.aion)
    unknown('proge', proge);
  for (const act of [declared, ...declared.steps]) {
    if (act.target !== null) targetOf(world, act.target);
    if (act.target === actor && act.action !== 'haque')
      refuse('own-target', `${called(world, by)} cannot ${act.action} itself. Name another target.`);
  }
  checkCore(world, declared);
}

/** Asked when an action is declared, and again when the tick resolves, as the GM may have changed things since. */
export function checkLegal(world: World, declared: Declared): void {
  const { action, persona } = declared;
  if (persona !== null && action === 'unhaque') checkUnhaque(world, declared, persona);
  else if (persona !== null && action === 'bind') checkBind(world, declared, persona);
  else checkDeed(world, declared);
}

export function checkRoom(world: World, { actor, by, action, proge, createsProge }: Declared): void {
  const running = runs(world);
  if (declarations(world).filter((other) => other.actor !== actor).length + running.length >= MAX_ACTING)
    refuse('too-many-actors', `At most ${MAX_ACTING} actors act in one tick.`);
  const waiting = running.reduce((sum, run) => sum + run.stepsLeft.length, conflict.of(world).held.length);
  if (waiting >= MAX_WAITING && (action === 'attack' || action === 'algorithm')) {
    refuse(
      'too-much-waiting',
      `${MAX_WAITING} held Attacks and algorithm steps are waiting. No more can join until some have fired.`,
    );
  }
  if (createsProge) checkRoomForProge(world, by.aion);
  else if (proge !== null && progeOf(world, proge).empowerments.length >= MAX_EMPOWERMENTS)
    refuse('too-many-empowerments', `A proge takes no more haques after ${MAX_EMPOWERMENTS}.`);
}

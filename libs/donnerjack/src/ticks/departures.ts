import { changeAll, characterRetired, without } from '@ledger/rules';
import { algorithmRemoved } from '../algorithms/state.js';
import { avatarDestroyed, avatarWithdrawn } from '../avatars/events.js';
import { aionClaimed } from '../death/events.js';
import { personaDestroyed, personaLost, personaMoved, personaTransferred } from '../personae/events.js';
import { progeDestroyed, progeDismissed } from '../proges/events.js';
import { withoutRun } from './events.js';
import {
  type Conflict,
  conflict,
  type Declaration,
  defendKey,
  type Reference,
  withoutDefendsOf,
} from './state.js';

// These listeners remove from the conflict whatever leaves play, so that no tick waits for it.

function names(declaration: Declaration, { kind, id }: Reference): boolean {
  if (kind === 'proge') return !declaration.createsProge && declaration.proge === id;
  if (kind === 'algorithm') return declaration.algorithm === id;
  return [declaration, ...declaration.steps].some((act) => act[kind] === id);
}

/** Marks the declarations and running algorithms that name something whose id is now free for reuse. */
function markGone(state: Conflict, gone: Reference): Conflict {
  if (!state.underWay) return state;
  return {
    ...state,
    declarations: changeAll(state.declarations, (one) => (!one.gone && names(one, gone) ? { gone } : {})),
    runs: changeAll(state.runs, ({ stepsLeft, goneTargets }) =>
      gone.kind === 'target' &&
      !goneTargets.includes(gone.id) &&
      stepsLeft.some(({ target }) => target === gone.id)
        ? { goneTargets: [...goneTargets, gone.id] }
        : {},
    ),
  };
}

/** Removes an actor and the held Attacks on it. The held Attacks that it made still fire. */
function withoutActor(state: Conflict, actor: string): Conflict {
  const { runs, held } = withoutRun(state, actor);
  return {
    ...state,
    declarations: without(state.declarations, actor),
    defends: withoutDefendsOf(state.defends, actor),
    runs: changeAll(runs, ({ proge }) => (proge?.id === actor ? { proge: null } : {})),
    held: held.filter(({ target }) => target !== actor),
  };
}

const withoutAvatarOrProge = (state: Conflict, id: string): Conflict =>
  markGone(markGone(withoutActor(state, id), { kind: 'target', id }), { kind: 'proge', id });

function withoutGod(state: Conflict, aion: string): Conflict {
  const present = [
    ...Object.values(state.declarations),
    ...state.defends.where('aion', aion),
    ...Object.values(state.runs),
    ...state.held.map(({ target, against }) => ({ actor: target, by: against })),
  ];
  return present.reduce(
    (left, { actor, by }) => (by.aion === aion ? withoutActor(left, actor) : left),
    state,
  );
}

/** A Defend or a coming step that loses its Persona goes on as an ordinary one. An Attack already made stays Core. */
function withoutPersona(state: Conflict, { persona }: { readonly persona: string }): Conflict {
  if (!state.underWay) return state;
  const release = <T extends { readonly persona: string | null }>(act: T): T =>
    act.persona === persona ? { ...act, persona: null } : act;
  return {
    ...state,
    defends: state.defends
      .where('persona', persona)
      .reduce((all, defend) => all.set(defendKey(defend), release(defend)), state.defends),
    runs: changeAll(state.runs, ({ stepsLeft }) => ({ stepsLeft: stepsLeft.map(release) })),
    held: state.held.map(release),
  };
}

export const departures = [
  ...[avatarDestroyed, avatarWithdrawn].map((ended) =>
    conflict.on(ended, (state, { avatar }) => withoutAvatarOrProge(state, avatar)),
  ),
  ...[progeDestroyed, progeDismissed].map((ended) =>
    conflict.on(ended, (state, { proge }) => withoutAvatarOrProge(state, proge)),
  ),
  conflict.on(aionClaimed, (state, { character }) => withoutGod(state, character)),
  conflict.on(characterRetired, (state, { character }) => withoutGod(state, character)),
  ...[personaMoved, personaLost, personaTransferred].map((moved) => conflict.on(moved, withoutPersona)),
  conflict.on(personaDestroyed, (state, destroyed) =>
    markGone(withoutPersona(state, destroyed), { kind: 'persona', id: destroyed.persona }),
  ),
  conflict.on(algorithmRemoved, (state, { algorithm }) =>
    markGone(state, { kind: 'algorithm', id: algorithm }),
  ),
];

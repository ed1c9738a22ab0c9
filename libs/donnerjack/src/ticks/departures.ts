import { changeAll, without } from '@ledger/rulebook';
import { characterRetired } from '@ledger/table';
import { avatarDestroyed, avatarWithdrawn } from '../avatars/events.js';
import { aionClaimed } from '../death/events.js';
import { personaDestroyed, personaLost, personaMoved, personaTransferred } from '../personae/events.js';
import { progeDestroyed, progeDismissed } from '../proges/events.js';
import { withoutRun } from './events.js';
import { type Conflict, conflict } from './state.js';

// What leaves play leaves the conflict too, so that no tick waits for it.

/** Held Attacks on it have nothing left to hit. Those that it made still fire. */
function withoutActor(state: Conflict, actor: string): Conflict {
  const { runs, held } = withoutRun(state, actor);
  return {
    ...state,
    declarations: without(state.declarations, actor),
    defends: without(state.defends, actor),
    runs: changeAll(runs, ({ proge }) => (proge?.id === actor ? { proge: null } : {})),
    held: held.filter(({ target }) => target !== actor),
  };
}

function withoutGod(state: Conflict, aion: string): Conflict {
  const present = [
    ...[state.declarations, state.defends, state.runs].flatMap((deeds) =>
      Object.values<Conflict['defends' | 'runs' | 'declarations'][string]>(deeds),
    ),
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
    defends: changeAll(state.defends, release),
    runs: changeAll(state.runs, ({ stepsLeft }) => ({ stepsLeft: stepsLeft.map(release) })),
    held: state.held.map(release),
  };
}

export const departures = [
  ...[avatarDestroyed, avatarWithdrawn].map((ended) =>
    conflict.on(ended, (state, { avatar }) => withoutActor(state, avatar)),
  ),
  ...[progeDestroyed, progeDismissed].map((ended) =>
    conflict.on(ended, (state, { proge }) => withoutActor(state, proge)),
  ),
  conflict.on(aionClaimed, (state, { character }) => withoutGod(state, character)),
  conflict.on(characterRetired, (state, { character }) => withoutGod(state, character)),
  conflict.on(personaMoved, withoutPersona),
  conflict.on(personaLost, withoutPersona),
  conflict.on(personaTransferred, withoutPersona),
  conflict.on(personaDestroyed, withoutPersona),
];

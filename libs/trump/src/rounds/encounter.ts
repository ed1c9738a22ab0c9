import {
  aside,
  changeAll,
  CharacterId,
  command,
  gmAndPlayersOf,
  type Play,
  Reason,
  ReasonInput,
  refuse,
  theGm,
  view,
  without,
  type World,
} from '@ledger/rulebook';
import { characterOf, ReasonedInput } from '@ledger/table';
import { z } from 'zod';
import { barrierDropped } from '../barriers/events.js';
import { barriers, standingBarriers } from '../barriers/state.js';
import { contestIn } from '../conflict/state.js';
import { endContact, shutGate } from '../contacts/ending.js';
import { allContacts, contacts, partiesOf } from '../contacts/state.js';
import { encounter, inEncounter, NO_ENCOUNTER } from './state.js';

const ruled = { reason: Reason };

export const encounterStarted = encounter.event({
  type: 'trump.encounter-started',
  summary: 'Actions are rationed from now on',
  shape: z.strictObject(ruled),
  text: ({ reason }) => `An encounter begins${aside(reason)}`,
  evolve: () => ({ round: 1, spent: {} }),
});

export const roundBegan = encounter.event({
  type: 'trump.round-began',
  summary: 'Everyone has their actions again',
  shape: z.strictObject(ruled),
  minor: true,
  text: ({ reason }) => `A new round begins${aside(reason)}`,
  evolve: ({ round }) => ({ round: (round ?? 0) + 1, spent: {} }),
});

export const encounterEnded = encounter.event({
  type: 'trump.encounter-ended',
  summary: 'Actions are no longer rationed',
  shape: z.strictObject(ruled),
  text: ({ reason }) => `The encounter ends${aside(reason)}`,
  evolve: () => NO_ENCOUNTER,
});

export const actionsRestored = encounter.event({
  type: 'trump.actions-restored',
  summary: "The GM gives a character this round's actions back",
  shape: z.strictObject({ character: CharacterId, ...ruled }),
  text: ({ character, reason }, names) => `${names.character(character)} may act again${aside(reason)}`,
  evolve: (state, { character }) => ({ ...state, spent: without(state.spent, character) }),
});

export const contactsAwaitUpkeep = contacts.on(encounterStarted, (state) =>
  changeAll(state, () => ({ maintainedBy: [] })),
);

/** Whoever did not maintain a contact last round has let go of it. */
export const contactsAwaitUpkeepAgain = contacts.on(roundBegan, (state) =>
  changeAll(state, (contact) => ({
    heldBy:
      contact.mode !== 'latent' && contact.maintainedBy.length > 0 ? contact.maintainedBy : contact.heldBy,
    maintainedBy: [],
  })),
);

export const jamsAwaitUpkeep = barriers.on(encounterStarted, (state) =>
  changeAll(state, () => ({ maintained: false })),
);

export const jamsAwaitUpkeepAgain = barriers.on(roundBegan, (state) =>
  changeAll(state, () => ({ maintained: false })),
);

function checkRunning(world: World): void {
  if (!inEncounter(world))
    refuse('no-encounter', 'No encounter is running. Begin one with trump.start-encounter.');
}

/** A contact whose contest still waits for its defence is spared, so that a slow player changes nothing. */
function letLapse(play: Play): void {
  for (const contact of allContacts(play.world)) {
    if (contact.mode === 'latent' || contestIn(play.world, contact.id)) continue;
    if (contact.maintainedBy.length === 0) endContact(play, contact, 'lapsed');
    else if (contact.gate && !partiesOf(contact).every((party) => contact.maintainedBy.includes(party)))
      shutGate(play, contact);
  }
  for (const { id, name, jammer, maintained } of standingBarriers(play.world)) {
    if (jammer !== null && !maintained)
      play.emit(barrierDropped, { barrier: id, name, reason: 'not kept up' });
  }
}

export const startEncounter = command({
  name: 'trump.start-encounter',
  summary: 'Begin counting rounds and rationing actions',
  input: ReasonInput,
  sender: theGm,
  decide({ reason = null }, play) {
    if (inEncounter(play.world))
      refuse('encounter-running', 'An encounter is already running. End it with trump.end-encounter.');
    play.emit(encounterStarted, { reason });
  },
});

export const nextRound = command({
  name: 'trump.next-round',
  summary: 'End the round, and with it every contact, gate and jam that nobody maintained',
  input: ReasonInput,
  sender: theGm,
  decide({ reason = null }, play) {
    checkRunning(play.world);
    letLapse(play);
    play.emit(roundBegan, { reason });
  },
});

export const endEncounter = command({
  name: 'trump.end-encounter',
  summary: 'Stop counting rounds; whatever is open stays open',
  input: ReasonInput,
  sender: theGm,
  decide({ reason = null }, play) {
    checkRunning(play.world);
    play.emit(encounterEnded, { reason });
  },
});

export const restoreActions = command({
  name: 'trump.restore-actions',
  summary: "Give a character this round's actions back, as for haste or a mistake",
  input: ReasonedInput,
  sender: theGm,
  decide({ character, reason = null }, play) {
    checkRunning(play.world);
    characterOf(play.world, character);
    play.emit(actionsRestored, { character, reason }, gmAndPlayersOf(character));
  },
});

export const encounterView = view({
  path: 'encounter',
  summary: 'The round, and what your characters have used of it',
  shape: z
    .strictObject({
      running: z.boolean(),
      round: z.int().nullable(),
      spent: z.array(z.strictObject({ character: CharacterId, move: z.boolean(), standard: z.boolean() })),
    })
    .meta({ id: 'TrumpEncounter' }),
  show(look) {
    const { round, spent } = encounter.of(look.world);
    const known = Object.entries(spent).filter(([character]) => look.sees(gmAndPlayersOf(character)));
    return {
      running: round !== null,
      round,
      spent: known.map(([character, used]) => ({ character, ...used })),
    };
  },
});

import { CharacterId, counted, event, Id, put, z } from '@ledger/rules';
import { quoted } from '../wording.js';
import { beginTurn, except, isHidden, trials } from './state.js';

const InTrial = z.strictObject({ trial: Id, character: CharacterId });

export const anted = trials.event({
  type: 'ethnis.anted',
  summary: 'A player character Antes. The cards follow in a sealed event',
  shape: InTrial.extend({ count: z.int() }),
  minor: true,
  text: ({ character, count }, names) => `${names.character(character)} Antes ${counted(count, 'card')}`,
  evolve: (state, { trial, character, count }) =>
    state.change(trial, ({ antes }) => ({ antes: put(antes, character, count) })),
});

export const turnHeld = trials.event({
  type: 'ethnis.turn-held',
  summary: 'A Belligerent puts off their turn',
  shape: InTrial,
  minor: true,
  text: ({ character }, names) => `${names.character(character)} Holds`,
  evolve: (state, { trial, character }) =>
    state.change(trial, ({ holding }) => ({ holding: [...holding, character] })),
});

export const turnTaken = trials.event({
  type: 'ethnis.turn-taken',
  summary: 'A Belligerent begins their turn, perhaps a Held one',
  shape: InTrial,
  minor: true,
  text: ({ character }, names) => `${names.character(character)} takes their turn`,
  evolve: (state, { trial, character }) => state.change(trial, (was) => beginTurn(was, character)),
});

export const turnEnded = trials.event({
  type: 'ethnis.turn-ended',
  summary: 'A Belligerent has acted for this Round',
  shape: InTrial,
  minor: true,
  text: ({ character }, names) => `${names.character(character)} ends their turn`,
  evolve: (state, { trial, character }) =>
    state.change(trial, (was) => ({
      acted: [...was.acted, character],
      holding: except(was.holding, character),
      ...(!isHidden(was, character) && { acting: null, ready: except(was.holding, character) }),
    })),
});

export const turnLost = event({
  type: 'ethnis.turn-lost',
  summary: 'Upkeep comes while a Belligerent is still Holding',
  shape: InTrial,
  text: ({ character }, names) => `${names.character(character)} Held too long, and loses the turn`,
});

const ACTION_TITLES = { free: 'takes a Free Action', partial: 'takes a Partial Action', npc: 'acts' };

export const actionTaken = trials.event({
  type: 'ethnis.action-taken',
  summary: "A Free Action, a Partial Action or an NPC's Action",
  shape: InTrial.extend({ kind: z.enum(['free', 'partial', 'npc']), description: z.string() }),
  text: ({ character, kind, description }, names) =>
    `${names.character(character)} ${ACTION_TITLES[kind]}${quoted(description)}`,
  evolve: (state, { trial, character }) => state.change(trial, (was) => beginTurn(was, character)),
});

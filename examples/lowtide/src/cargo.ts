import {
  activeCharacter,
  CharacterInput,
  collection,
  command,
  CommandInput,
  controllerOf,
  GM_ONLY,
  gmAndPlayersOf,
  inOrder,
  isEventOf,
  type Keyed,
  lookup,
  name,
  policy,
  put,
  refuse,
  RequiredField,
  slice,
  theGm,
  without,
  z,
} from 'campaign-ledger/rules';
import { spendBreath } from './breath.js';
import { wreckEnded, wreckId, wreckOf } from './wrecks.js';

export const REFUSALS = ['unknown-hold', 'nothing-stowed'] as const;

interface Hold {
  /** That of its wreck. */
  readonly id: string;
  readonly name: string;
  readonly cargo: string;
  /** The event that holds the secret. */
  readonly seq: number;
}

const holds = slice<Keyed<Hold>>('lowtide.holds', {});

const Cargo = z.strictObject({ wreck: z.string(), name: z.string(), cargo: z.string() });

export const cargoStowed = holds.event({
  type: 'lowtide.stowed',
  summary: 'The GM decides what a wreck carries',
  shape: Cargo,
  text: ({ name, cargo }) => `${name} carries ${cargo}`,
  evolve: (all, { wreck, name, cargo }, { seq }) => put(all, wreck, { id: wreck, name, cargo, seq }),
});

export const cargoLanded = holds.event({
  type: 'lowtide.landed',
  summary: 'Everyone sees what a salvaged wreck carried',
  shape: Cargo,
  text: ({ name, cargo }) => `Out of ${name} comes ${cargo}`,
  evolve: (all, { wreck }) => without(all, wreck),
});

export const sinkCargo = holds.on(wreckEnded, (all, { wreck, status }) =>
  status === 'lost' ? without(all, wreck) : all,
);

export const landCargo = policy({
  follows: [wreckEnded],
  decide(events, context) {
    for (const event of events) {
      const hold = isEventOf(wreckEnded, event) && lookup(holds.of(context.state), event.data.wreck);
      if (hold) context.emit(cargoLanded, { wreck: hold.id, name: hold.name, cargo: hold.cargo });
    }
  },
});

class StowInput extends CommandInput {
  @RequiredField(wreckId, 'Which wreck') wreck!: string;
  @RequiredField(name, 'What it carries') cargo!: string;
}

export const stow = command({
  name: 'lowtide.stow',
  summary: 'Decide in secret what a wreck carries',
  input: StowInput,
  sender: theGm,
  decide({ wreck, cargo }, context) {
    const { name } = wreckOf(context.state, wreck);
    context.emit(cargoStowed, { wreck, name, cargo }, GM_ONLY);
  },
});

class PeekInput extends CharacterInput {
  @RequiredField(wreckId, 'Which wreck') wreck!: string;
}

export const peek = command({
  name: 'lowtide.peek',
  summary: 'Spend a Breath to look into the hold, alone',
  input: PeekInput,
  sender: controllerOf('character'),
  decide({ character, wreck }, context) {
    const { name } = wreckOf(context.state, wreck);
    const hold =
      lookup(holds.of(context.state), wreck) ??
      refuse('nothing-stowed', `The GM has yet to decide what ${name} carries.`);
    spendBreath(context, activeCharacter(context.state, character), 1);
    context.disclose([hold.seq], gmAndPlayersOf(character));
  },
});

export const holdList = collection({
  path: 'holds',
  noun: 'hold',
  summary: 'The cargoes that you know of',
  shape: z.strictObject({ id: z.string(), name: z.string(), cargo: z.string() }),
  current: (state) => inOrder(holds.of(state)),
  show: ({ id, name, cargo, seq }, context) => (context.sees(GM_ONLY, seq) ? { id, name, cargo } : undefined),
});

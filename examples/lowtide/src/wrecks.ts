import {
  collection,
  command,
  CommandInput,
  type Data,
  ending,
  id,
  idIn,
  inOrder,
  type Keyed,
  lookup,
  name,
  newId,
  OptionalField,
  put,
  RequiredField,
  slice,
  type State,
  theGm,
  unknown,
  whole,
  without,
  z,
} from 'campaign-ledger/rules';

export const REFUSALS = ['unknown-wreck'] as const;

/** The page draws a `current` with a `max` as a row of boxes. */
const Clock = z.strictObject({ current: z.int(), max: z.int() });
export type Clock = Data<typeof Clock>;

const Wreck = z.strictObject({
  id: z.string(),
  name: z.string(),
  status: z.enum(['beached', 'salvaged', 'lost']),
  haul: Clock,
  tide: Clock,
});
type Wreck = Data<typeof Wreck>;

/** The wrecks that are still on the sands. */
export const wrecks = slice<Keyed<Wreck>>('lowtide.wrecks', {});

export const wreckId = idIn('lowtide/wrecks');

export const wreckOf = (state: State, id: string) => lookup(wrecks.of(state), id) ?? unknown('wreck', id);

export const wreckBeached = wrecks.event({
  type: 'lowtide.beached',
  summary: 'The sea leaves a wreck on the sands',
  shape: z.strictObject({ wreck: z.string(), name: z.string(), haul: z.int(), tide: z.int() }),
  text: ({ name }) => `The ebb uncovers ${name}`,
  evolve: (all, { wreck, name, haul, tide }) =>
    put(all, wreck, {
      id: wreck,
      name,
      status: 'beached',
      haul: { current: 0, max: haul },
      tide: { current: 0, max: tide },
    }),
});

export const wreckEnded = wrecks.event({
  type: 'lowtide.ended',
  summary: "One of a wreck's clocks is full",
  shape: z.strictObject({ wreck: z.string(), name: z.string(), status: z.enum(['salvaged', 'lost']) }),
  text: ({ name, status }) => (status === 'lost' ? `The sea takes back ${name}` : `${name} is salvaged`),
  evolve: (all, { wreck }) => without(all, wreck),
});

class BeachInput extends CommandInput {
  @RequiredField(name, "The ship's name") name!: string;
  @OptionalField(id, 'Its id; by default one that no other wreck has had') id?: string;
  @OptionalField(whole(2, 12), 'The segments of its haul clock; 4 by default') haul?: number;
  @OptionalField(whole(2, 12), 'The segments of its tide clock; 6 by default') tide?: number;
}

export const beach = command({
  name: 'lowtide.beach',
  summary: 'Leave a wreck on the sands',
  input: BeachInput,
  sender: theGm,
  decide({ id, name, haul = 4, tide = 6 }, context) {
    const isTaken = (wreck: string) => lookup(wrecks.of(context.state), wreck) !== undefined;
    context.emit(wreckBeached, { wreck: newId('wreck', { id }, context.seq, isTaken), name, haul, tide });
  },
});

export const wreckList = collection({
  path: 'wrecks',
  noun: 'wreck',
  summary: 'The wrecks, with their clocks',
  shape: Wreck,
  current: (state) => inOrder(wrecks.of(state)),
  // A wreck that has left the state is still listed. It is made again from the event that ended it.
  endings: [ending(wreckEnded, ({ wreck, status }, before) => ({ ...wreckOf(before, wreck), status }))],
  show: (wreck) => wreck,
});

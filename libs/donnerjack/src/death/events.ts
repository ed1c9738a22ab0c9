import { aside, type Data, reasoned, z } from '@ledger/rules';
import { aions, PLACES } from '../aions/state.js';

const WAYS = {
  'mount-meru': 'goes up to Mount Meru',
  'deep-fields': 'goes down into Deep Fields',
  elsewhere: 'goes out into Virtù',
};

const Move = z.strictObject({
  ...reasoned,
  place: z.enum(PLACES),
  site: z.string().nullable(),
  trespass: z.boolean().describe('Whether this step is a trespass in Deep Fields'),
});
export type Move = Data<typeof Move>;

export const aionMoved = aions.event({
  type: 'donnerjack.aion-moved',
  summary: 'A god goes to Mount Meru, to Deep Fields or elsewhere',
  shape: Move,
  text: ({ character, place, site, trespass, reason }, names) =>
    `${names.character(character)} ${WAYS[place]}${site === null ? '' : `, to ${site}`}${
      trespass ? ', as a trespasser' : ''
    }${aside(reason)}`,
  evolve: (state, { character, place, site, trespass }) =>
    state.change(character, ({ trespassed }) => ({ place, site, trespassed: trespassed || trespass })),
});

export const trespassMarked = aions.event({
  type: 'donnerjack.trespass-marked',
  summary: 'The GM records or pardons a trespass in Deep Fields',
  shape: z.strictObject({ ...reasoned, trespassed: z.boolean() }),
  text: ({ character, trespassed, reason }, names) =>
    `Death ${trespassed ? 'holds a trespass against' : 'pardons'} ${names.character(character)}${aside(reason)}`,
  evolve: (state, { character, trespassed }) => state.change(character, () => ({ trespassed })),
});

export const moireMarked = aions.event({
  type: 'donnerjack.moire-marked',
  summary: 'The sign of true death comes over a god, or lifts',
  shape: z.strictObject({ ...reasoned, marked: z.boolean() }),
  text: ({ character, marked, reason }, names) =>
    `The moiré ${marked ? 'ripples over' : 'lifts from'} ${names.character(character)}${aside(reason)}`,
  evolve: (state, { character, marked }) => state.change(character, () => ({ moire: marked })),
});

export const aionClaimed = aions.event({
  type: 'donnerjack.aion-claimed',
  summary: 'A god dies the true death',
  shape: z.strictObject(reasoned),
  text: ({ character, reason }, names) => `Death claims ${names.character(character)}${aside(reason)}`,
  evolve: (state, { character }) => state.change(character, () => ({ dead: true })),
});

export const aionRevived = aions.event({
  type: 'donnerjack.aion-revived',
  summary: 'A dead god returns, free of the moiré',
  shape: z.strictObject(reasoned),
  text: ({ character, reason }, names) => `Death gives ${names.character(character)} back${aside(reason)}`,
  evolve: (state, { character }) => state.change(character, () => ({ dead: false, moire: false })),
});

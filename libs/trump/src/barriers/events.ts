import { aside, CharacterId, event, Id, listed, Reason, z } from '@ledger/rules';
import { changeEach } from '../by-id.js';
import { Target, targetText } from '../cards/state.js';
import { aidFor, barriers } from './state.js';

export const barrierRaised = barriers.event({
  type: 'trump.barrier-raised',
  summary: 'A barrier or a jam stops calls to and from those it covers',
  shape: z.strictObject({
    barrier: Id,
    name: z.string(),
    characters: z.array(CharacterId),
    places: z.array(z.string()),
    jammer: CharacterId.nullable(),
  }),
  text: ({ name, characters, places }, names) =>
    `Trumps no longer reach ${listed([...characters.map((one) => names.character(one)), ...places])}${aside(name)}`,
  evolve: (state, { barrier: id, ...data }) =>
    state.set(id, { id, ...data, maintained: true, rating: null, aid: [] }),
});

export const barrierExtended = barriers.event({
  type: 'trump.barrier-extended',
  summary: 'A barrier that the players know of covers some hidden NPCs too; for the GM',
  shape: z.strictObject({ barrier: Id, characters: z.array(CharacterId) }),
  minor: true,
  text: ({ characters }, names) =>
    `The barrier also covers ${listed(characters.map((one) => names.character(one)))}`,
  evolve: (state, { barrier, characters }) =>
    state.change(barrier, (raised) => ({ characters: [...raised.characters, ...characters] })),
});

export const barrierRated = barriers.event({
  type: 'trump.barrier-rated',
  summary: "How strong a barrier is: a DC, or its creator's Will roll",
  shape: z.strictObject({ barrier: Id, dc: z.int().nullable(), creator: CharacterId.nullable() }),
  minor: true,
  text: ({ dc, creator }, names) =>
    creator === null
      ? `The barrier has DC ${dc ?? 0}`
      : `The barrier defends as ${names.character(creator)} would`,
  evolve: (state, { barrier, dc, creator }, { audience, seq }) =>
    state.change(barrier, () => ({ rating: { dc, creator, audience, seq } })),
});

export const barrierDropped = barriers.event({
  type: 'trump.barrier-dropped',
  summary: 'A barrier or a jam ends',
  shape: z.strictObject({ barrier: Id, name: z.string(), reason: Reason }),
  text: ({ name, reason }) => `A barrier falls away: ${name}${aside(reason)}`,
  evolve: (state, { barrier }) => state.remove(barrier),
});

export const jamMaintained = barriers.event({
  type: 'trump.jam-maintained',
  summary: 'A jammer keeps their jams up for the round',
  shape: z.strictObject({ character: CharacterId }),
  minor: true,
  text: ({ character }, names) => `${names.character(character)} keeps jamming`,
  evolve: (state, { character }) =>
    changeEach(state, state.where('jammer', character), () => ({ maintained: true })),
});

export const aidGiven = barriers.event({
  type: 'trump.aid-given',
  summary: 'A character joins the next breach of a barrier, as the others see it',
  shape: z.strictObject({
    barrier: Id,
    character: CharacterId,
    breacher: CharacterId.nullable(),
    helps: z.boolean(),
  }),
  text: ({ character, breacher, helps }, names) =>
    `${names.character(character)} lends ${breacher === null ? '' : `${names.character(breacher)} `}their will against the barrier${
      helps ? '' : ', to no avail'
    }`,
  evolve: (state, { barrier, character: helper, breacher, helps }) =>
    state.change(barrier, ({ aid }) => ({ aid: [...aid, { helper, breacher, helps, resistance: null }] })),
});

export const aidMeant = barriers.event({
  type: 'trump.aid-meant',
  summary: 'What a helper really means to do; for their player and the GM',
  shape: z.strictObject({ barrier: Id, character: CharacterId, resisting: z.boolean(), total: z.int() }),
  minor: true,
  text: ({ character, resisting }, names) =>
    `${names.character(character)} ${resisting ? 'is secretly resisting' : 'helps in earnest'}`,
  evolve: (state, { barrier, character, resisting, total }) =>
    state.change(barrier, ({ aid }) => ({
      aid: aid.map((one) => (resisting && one.helper === character ? { ...one, resistance: total } : one)),
    })),
});

export const aidLapsed = barriers.event({
  type: 'trump.aid-lapsed',
  summary: 'A helper can no longer act, and has no part in the breaches that they had joined',
  shape: z.strictObject({ character: CharacterId }),
  text: ({ character }, names) =>
    `${names.character(character)} no longer lends their will against any barrier`,
  evolve: (state, { character }) =>
    changeEach(state, state.where('helper', character), ({ aid }) => ({
      aid: aid.filter(({ helper }) => helper !== character),
    })),
});

export const breachJudged = event({
  type: 'trump.breach-judged',
  summary: 'What a breach was really up against; for the GM',
  shape: z.strictObject({
    barrier: Id,
    dc: z.int().describe('With any secret resistance'),
    total: z.int().describe('Without the help that resisters only feigned'),
    resisters: z.array(CharacterId),
    success: z.boolean(),
  }),
  minor: true,
  text: ({ dc, total, resisters }, names) =>
    `The breach counts ${total} against DC ${dc}${aside(
      resisters.length > 0 ? `resisted by ${listed(resisters.map((one) => names.character(one)))}` : null,
    )}`,
});

export const breachResolved = barriers.event({
  type: 'trump.breach-resolved',
  summary: 'One call gets through the barriers in its way, or does not. The aid given to it is used up',
  shape: z.strictObject({
    character: CharacterId,
    ...Target.shape,
    barriers: z.array(Id),
    success: z.boolean(),
  }),
  text: (data, names) =>
    `${names.character(data.character)} ${data.success ? 'breaks' : 'fails to break'} through to ${targetText(data, names)}`,
  evolve: (state, { character, barriers }) =>
    barriers.reduce(
      (all, id) =>
        all.change(id, (barrier) => ({
          aid: barrier.aid.filter((one) => !aidFor(barrier, character).includes(one)),
        })),
      state,
    ),
});

import { Alias, aside, CharacterId, counted, Id, Reason, z } from '@ledger/rules';
import { aliasAdded } from '../naming.js';
import { described, named, personae } from './state.js';

/** Keeps the state from growing with history. Earlier owners stay in the events, and in the view of the past. */
const OWNERS_KEPT = 25;

export const personaGained = personae.event({
  type: 'donnerjack.persona-gained',
  summary: 'A new Persona comes to an aion, dormant on Mount Meru',
  shape: z.strictObject({
    persona: Id,
    alias: Alias,
    character: CharacterId,
    ...described,
    price: z.int().nullable().describe('null for a gift of the GM'),
  }),
  addedFields: aliasAdded,
  text: ({ character, name, tier, price }, names) =>
    `${names.character(character)} ${price === null ? 'gains' : 'buys'} the ${tier ? `${tier} ` : ''}Persona ${name}${
      price === null ? '' : ` for ${counted(price, 'point')}`
    }`,
  evolve: (state, { persona: id, alias, character: owner, name, url, tier, price }, { seq }) =>
    state.set(id, {
      id,
      alias,
      name,
      url,
      tier,
      owner,
      status: 'dormant',
      host: null,
      provenance: [{ owner, how: price === null ? 'granted' : 'bought', price, seq }],
    }),
});

export const personaTransferred = personae.event({
  type: 'donnerjack.persona-transferred',
  summary: "A Persona passes to an aion, dormant, by auction or by the GM's decision",
  shape: z.strictObject({
    ...named,
    character: CharacterId,
    how: z.enum(['auction', 'transferred']),
    price: z.int().nullable(),
    reason: Reason,
  }),
  text: ({ name, character, reason }, names) =>
    `${name} becomes a Persona of ${names.character(character)}${aside(reason)}`,
  evolve: (state, { persona, character: owner, how, price }, { seq }) =>
    state.change(persona, ({ provenance }) => ({
      owner,
      status: 'dormant',
      host: null,
      provenance: [...provenance, { owner, how, price, seq }].slice(-OWNERS_KEPT),
    })),
});

export const personaMoved = personae.event({
  type: 'donnerjack.persona-moved',
  summary: 'A Persona goes into an avatar or a proge, or back to Mount Meru',
  shape: z.strictObject({
    ...named,
    character: CharacterId,
    status: z.enum(['dormant', 'manifest', 'haqued']),
    host: z.strictObject({ id: Id, name: z.string() }).nullable().describe('The avatar or proge'),
    reason: Reason,
  }),
  text: ({ name, character, status, host, reason }, names) =>
    `${names.character(character)}'s Persona ${name} ${
      host === null
        ? 'lies dormant on Mount Meru'
        : `is ${status === 'haqued' ? 'haqued into the proge' : 'bound into the avatar'} ${host.name}`
    }${aside(reason)}`,
  evolve: (state, { persona, status, host }) =>
    state.change(persona, () => ({ status, host: host?.id ?? null })),
});

export const personaLost = personae.event({
  type: 'donnerjack.persona-lost',
  summary: 'A Persona has no owner any more, and can be auctioned',
  shape: z.strictObject({ ...named, character: CharacterId, reason: Reason }),
  text: ({ name, character, reason }, names) =>
    `${names.character(character)} loses the Persona ${name}${aside(reason)}`,
  evolve: (state, { persona }) => state.change(persona, () => ({ owner: null, status: 'lost', host: null })),
});

export const personaDestroyed = personae.event({
  type: 'donnerjack.persona-destroyed',
  summary: 'A Persona is gone for good',
  shape: z.strictObject({ ...named, reason: Reason }),
  text: ({ name, reason }) => `The Persona ${name} is no more${aside(reason)}`,
  evolve: (state, { persona }) => state.remove(persona),
});

export const personaAmended = personae.event({
  type: 'donnerjack.persona-amended',
  summary: "The GM corrects a Persona's name, page or tier",
  shape: z.strictObject({ persona: Id, ...described, reason: Reason }),
  minor: true,
  text: ({ name, reason }) => `The record of the Persona ${name} is amended${aside(reason)}`,
  evolve: (state, { persona, name, url, tier }) => state.change(persona, () => ({ name, url, tier })),
});

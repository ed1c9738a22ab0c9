import { CharacterId, collection, ending, findCharacter, Id, sortedById, type State, z } from '@ledger/rules';
import { findAion, knowsOfGod } from '../aions/state.js';
import { auctionOn } from '../auctions/state.js';
import { personaDestroyed } from './events.js';
import { described, findPersona, Ownership, type Persona, personae, PersonaStatus } from './state.js';

export const REFUSALS = ['unknown-persona'] as const;

function likelyBidders(state: State, { provenance }: Persona): string[] {
  const last = provenance.at(-1)?.owner;
  if (last === undefined) return [];
  const mayBid = (id: string) => findCharacter(state, id)?.retired === false && !findAion(state, id)?.dead;
  return [last, findAion(state, last)?.patron ?? []].flat().filter(mayBid);
}

export const personaeView = collection({
  path: 'personae',
  noun: 'persona',
  summary: 'Personae: who owns each, where it is, and who had it before',
  shape: z
    .strictObject({
      id: Id,
      ...described,
      status: PersonaStatus,
      owner: CharacterId.nullable(),
      avatar: Id.nullable().describe('The avatar that it is manifest in'),
      proge: Id.nullable().describe('The proge that it is haqued into'),
      provenance: z
        .array(Ownership)
        .describe('Its latest 25 owners, earliest first. Ask with at for earlier ones'),
      auction: Id.nullable().describe('The open auction for it'),
      suggestedBidders: z.array(CharacterId).describe("If lost: its last owner and that owner's Patron"),
    })
    .meta({ id: 'DonnerjackPersona' }),
  current: (state) => sortedById(personae.of(state).values()),
  find: findPersona,
  endings: [
    ending(personaDestroyed, ({ persona }, before): Persona | undefined => {
      const was = findPersona(before, persona);
      return was && { ...was, status: 'destroyed', owner: null, host: null };
    }),
  ],
  show(persona, context) {
    if (!knowsOfGod(context, persona.owner)) return undefined;
    const { state } = context;
    const { id, name, url, tier, status, owner, host, provenance } = persona;
    return {
      id,
      name,
      url,
      tier,
      status,
      owner,
      avatar: status === 'manifest' ? host : null,
      proge: status === 'haqued' ? host : null,
      provenance,
      auction: (status === 'lost' ? auctionOn(state, id)?.id : null) ?? null,
      suggestedBidders: status === 'lost' ? likelyBidders(state, persona) : [],
    };
  },
});

import {
  CharacterId,
  type Data,
  Id,
  IdMap,
  idMapSlice,
  type Named,
  Seq,
  sortedById,
  type State,
  unknown,
  z,
} from '@ledger/rules';

export const TIERS = ['greater', 'lesser', 'demi'] as const;
export type Tier = (typeof TIERS)[number];
export const Tier = z.enum(TIERS);

export const STATUSES = ['dormant', 'manifest', 'haqued', 'lost', 'destroyed'] as const;
export type PersonaStatus = (typeof STATUSES)[number];
export const PersonaStatus = z.enum(STATUSES).meta({ id: 'DonnerjackPersonaStatus' });

export const Ownership = z.strictObject({
  owner: CharacterId,
  how: z.enum(['granted', 'bought', 'auction', 'transferred']),
  price: z.int().nullable(),
  seq: Seq.describe('The event that gave it to this owner'),
});
export type Ownership = Data<typeof Ownership>;

export const described = { name: z.string(), url: z.string().nullable(), tier: Tier.nullable() };
export const named = { persona: Id, name: z.string() };

export interface Persona extends Named {
  readonly name: string;
  readonly url: string | null;
  readonly tier: Tier | null;
  readonly owner: string | null;
  readonly status: PersonaStatus;
  /** The avatar or proge that it is in. Nothing else records this, so a Persona cannot be in two places. */
  readonly host: string | null;
  readonly provenance: readonly Ownership[];
}

export const personae = idMapSlice(
  'donnerjack.personae',
  IdMap.empty({
    owner: ({ owner }: Persona) => owner,
    host: ({ host }: Persona) => host,
    alias: ({ alias }: Persona) => alias,
  }),
);

export const findPersona = personae.find;

export const personaOf = (state: State, id: string): Persona =>
  findPersona(state, id) ?? unknown('persona', id);

export const personaeOf = (state: State, aion: string): Persona[] =>
  sortedById(personae.of(state).where('owner', aion));

export const personaeIn = (state: State, actor: string): Persona[] =>
  sortedById(personae.of(state).where('host', actor));

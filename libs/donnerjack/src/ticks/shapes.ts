import { CharacterId, type Data, Id, z } from '@ledger/rules';
import { PLACES } from '../aions/state.js';
import { STEP_ACTIONS } from '../algorithms/state.js';
import { Attribute } from '../attributes.js';

export const ACTIONS = [...STEP_ACTIONS, 'algorithm', 'unhaque', 'bind', 'pass', 'manifest', 'move'] as const;
export type Action = (typeof ACTIONS)[number];

export const Form = z
  .strictObject({
    kind: z.enum(['aion', 'avatar', 'proge']),
    aion: CharacterId,
    name: z.string().nullable().describe("null for the aion itself, which goes by its character's name"),
  })
  .meta({ id: 'DonnerjackForm', description: 'What an actor is, and the god behind it' });
export type Form = Data<typeof Form>;

export const acting = { actor: Id, by: Form };

export const Intent = z.string().nullable().describe("What the actor is after, in its player's words");

export const CorePersona = Id.nullable().describe('The Persona that makes it a Core action');

export const Step = z
  .strictObject({
    action: z.enum(STEP_ACTIONS),
    attribute: Attribute.nullable(),
    target: Id.nullable(),
    persona: CorePersona,
  })
  .meta({ id: 'DonnerjackStep' });
export type Step = Data<typeof Step>;

export const Work = z
  .strictObject({ id: Id, name: z.string(), isNew: z.boolean() })
  .meta({ id: 'DonnerjackWork', description: 'The proge that is being created or empowered' });
export type Work = Data<typeof Work>;

export const Declared = z.strictObject({
  ...acting,
  action: z.enum(ACTIONS),
  attribute: Attribute.nullable(),
  target: Id.nullable(),
  proge: z.string().nullable().describe('The id of a proge to empower, or the name of one to create'),
  createsProge: z.boolean(),
  persona: Id.nullable(),
  algorithm: Id.nullable(),
  steps: z.array(Step).describe("An algorithm's"),
  intent: Intent,
  avatar: z.string().optional().describe('The name of the avatar to manifest'),
  place: z.enum(PLACES).optional().describe('Where a move goes'),
  site: z.string().optional().describe('The site there'),
});
export type Declared = Data<typeof Declared>;

export const Attack = z.strictObject({
  attacker: Id,
  by: Form,
  target: Id,
  against: Form,
  attribute: Attribute,
  core: z.boolean(),
  persona: CorePersona,
  unempowered: z.boolean().describe('Made by a proge that, by house rule, has no points in this Attribute'),
  intent: Intent,
});
export type Attack = Data<typeof Attack>;

/** The parts of a declaration that draw on a Persona. To unhaque, bind or manifest one is not to draw on it. */
export function coreParts({ action, attribute, persona, steps }: Declared) {
  if (['unhaque', 'bind', 'manifest'].includes(action)) return [];
  return [{ attribute, persona }, ...steps].filter((part) => part.persona !== null);
}

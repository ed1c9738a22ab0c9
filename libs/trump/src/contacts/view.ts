import {
  Alias,
  CharacterId,
  collection,
  ending,
  GM_ONLY,
  gmAndPlayersOf,
  Id,
  sortedById,
  z,
} from '@ledger/rules';
import { imageIdOf } from '../cards/images.js';
import { Target } from '../cards/state.js';
import { callStopped, contactEnded, Why } from './events.js';
import {
  allContacts,
  allLostCalls,
  audienceOf,
  type Contact,
  DEPTHS,
  findContact,
  findLostCall,
  MODES,
} from './state.js';

export const REFUSALS = ['unknown-contact'] as const;

const ContactView = z
  .strictObject({
    id: Id,
    alias: Alias.describe('The name that the caller asked for; for those who know the caller'),
    level: z.enum(['ringing', ...DEPTHS, 'ended']),
    caller: CharacterId.nullable().describe(
      'For the one called: until they answer null or whom they identified, and then whose face they see',
    ),
    ...Target.shape,
    mode: z.enum(MODES),
    keeper: CharacterId.nullable().describe('Who keeps it quiet or latent'),
    conflict: z.boolean().describe('A contact in conflict is public'),
    dominator: CharacterId.nullable().describe(
      'They may strike or cast through the link, and pass through it',
    ),
    gate: z.boolean(),
    bypassesShields: z.boolean().describe('Psychic shields count for nothing at total contact'),
    handsOffered: z.array(CharacterId),
    heldBy: z.array(CharacterId).describe('Which of your characters hold it open'),
    maintainedBy: z.array(CharacterId).describe('Which of your characters have kept it up this round'),
    card: Id.optional().describe(
      "While it rings, the caller's handiest working Trump of the one called; for the caller and the GM",
    ),
    guests: z.array(CharacterId).describe('The third characters who have been shown its open gate'),
    disguiseAs: CharacterId.optional().describe('For the caller and the GM'),
    disguiseHolds: z.boolean().optional().describe('For the GM'),
    face: CharacterId.optional().describe(
      'Whose face the one called sees, where it may be false; for the GM',
    ),
    lost: z
      .literal(true)
      .optional()
      .describe('For the GM: its caller has lost it, and it rings on only for the one called'),
    why: Why.optional().describe('How it ended'),
  })
  .meta({ id: 'TrumpContact' });

/** A lost call is listed twice: as it ended for its caller, and as it rings on for the one called and the GM. */
type Listed = Contact & { readonly why?: Why; readonly lost?: 'for-caller' | 'for-called' };

const ringingOn = (call: Contact): Listed => ({ ...call, lost: 'for-called' });

export const contactList = collection({
  path: 'contacts',
  noun: 'contact',
  summary: "Your characters' calls and contacts, and everyone's that came to conflict",
  shape: ContactView,
  current: (state): Listed[] => sortedById([...allContacts(state), ...allLostCalls(state).map(ringingOn)]),
  find(state, id): Listed | undefined {
    const lost = findLostCall(state, id);
    return lost ? ringingOn(lost) : findContact(state, id);
  },
  endings: [
    ending(contactEnded, ({ contact, why }, before): Listed | undefined => {
      const ended = findContact(before, contact);
      return ended && { ...ended, why, ...(findLostCall(before, contact) && { lost: 'for-caller' }) };
    }),
    ending(callStopped, ({ contact, declined }, before): Listed | undefined => {
      const lost = findLostCall(before, contact);
      return lost && { ...ringingOn(lost), why: declined ? 'declined' : 'lapsed' };
    }),
  ],
  show(contact, context) {
    const { id, caller, subject, place, mode, keeper, conflict, handsOffered, disguiseAs, why } = contact;
    const plays = (character: string) => context.sees(gmAndPlayersOf(character));
    const knowsCaller = context.sees(audienceOf(contact));
    if (!knowsCaller && (subject === null || !plays(subject))) return undefined;
    const isGm = context.sees(GM_ONLY);
    if (contact.lost === (knowsCaller && !isGm ? 'for-called' : 'for-caller')) return undefined;
    const isLost = isGm && contact.lost !== undefined;
    const open = why === undefined;
    const { face } = contact;
    const seeming = (side: string) => (side === caller && !knowsCaller ? (face ?? side) : side);
    const calling = open && contact.level === 'ringing' && subject !== null && plays(caller) && !isLost;
    const card = calling ? imageIdOf(context.state, caller, subject) : undefined;
    return {
      id,
      ...(knowsCaller && { alias: contact.alias }),
      level: open ? contact.level : ('ended' as const),
      caller: knowsCaller ? caller : (face ?? contact.identifiedAs),
      subject,
      place,
      mode,
      keeper: keeper && seeming(keeper),
      conflict,
      dominator: open ? contact.dominator : null,
      gate: open && contact.gate,
      bypassesShields: open && contact.level === 'total',
      handsOffered: open ? handsOffered.map(seeming) : [],
      heldBy: open && !isLost ? contact.heldBy.filter(plays) : [],
      maintainedBy: open ? contact.maintainedBy.filter(plays) : [],
      ...(isLost && { lost: true as const }),
      ...(card !== undefined && { card }),
      guests: open && contact.gate ? contact.guests.map(({ character }) => character) : [],
      ...(disguiseAs !== null && plays(caller) && { disguiseAs }),
      ...(disguiseAs !== null && isGm && { disguiseHolds: contact.disguiseHolds }),
      ...(face !== null && isGm && { face }),
      ...((knowsCaller || face !== null || why === 'declined') && { why }),
    };
  },
});

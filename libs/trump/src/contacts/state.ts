import {
  type Audience,
  type Character,
  characterOf,
  type CommandContext,
  EVERYONE,
  GM_ONLY,
  gmAndPlayersOf,
  IdMap,
  type Named,
  newId,
  refuse,
  sortedById,
  type State,
} from '@ledger/rules';
import { byId, changeEach } from '../by-id.js';
import { placeKey, type Target } from '../cards/state.js';
import { contestIn } from '../conflict/state.js';
import { houseRules } from '../house-rules.js';
import { checkInSecret, idOrAlias } from '../secrecy.js';

export const REFUSALS = ['too-many-contacts'] as const;

export const DEPTHS = ['surface', 'deep', 'total'] as const;
export type Depth = (typeof DEPTHS)[number];

export const MODES = ['normal', 'quiet', 'latent'] as const;
export type Mode = (typeof MODES)[number];

/** How a disguised caller keeps the false face once the call is answered. */
export const APPEARANCES = ['disguise', 'magic'] as const;
export type Appearance = (typeof APPEARANCES)[number];

export interface Contact extends Target, Named {
  readonly caller: string;
  readonly level: 'ringing' | Depth;
  readonly mode: Mode;
  /** Who keeps it quiet or latent. */
  readonly keeper: string | null;
  readonly conflict: boolean;
  readonly dominator: string | null;
  readonly gate: boolean;
  /** Third characters who have been shown the gate, each with the side that it takes them to. */
  readonly guests: readonly { readonly character: string; readonly to: string }[];
  /** Whose Concentration keeps it open. */
  readonly heldBy: readonly string[];
  /** Who has kept it up since the round began. */
  readonly maintainedBy: readonly string[];
  readonly physicallyFocused: readonly string[];
  /** Whether the caller has a focus while the call rings. A call placed under rules version 1 has none. */
  readonly callerHasFocus: boolean;
  /** Who is using the action Maintaining Contact in a battle. */
  readonly maintainingInBattle: readonly string[];
  /** Who agrees to the other's stepping through, or to being pulled through. */
  readonly handsOffered: readonly string[];
  readonly disguiseAs: string | null;
  readonly disguiseHolds: boolean;
  readonly appearance: Appearance | null;
  /** The face that the one called sees, which may be false. While it is set, each side gets separate events. */
  readonly face: string | null;
  /** Who the one called believes is calling. */
  readonly identifiedAs: string | null;
  /** Who has succeeded in listening in on it. */
  readonly eavesdroppers?: readonly string[];
}

export const partiesOf = ({ caller, subject }: Pick<Contact, 'caller' | 'subject'>): string[] =>
  subject === null ? [caller] : [caller, subject];

export type Contacts = IdMap<Contact, 'alias' | 'party' | 'place' | 'guest'>;

export const contacts = byId('trump.contacts', {
  alias: ({ alias }: Contact) => alias,
  guest: ({ gate, guests }: Contact) => (gate ? guests.map(({ character }) => character) : null),
  party: (contact: Contact) => partiesOf(contact),
  place: ({ place }: Contact) => place && placeKey(place),
});

export const allContacts = (state: State): Contact[] => sortedById(contacts.of(state).values());

export const findContact = contacts.find;

/**
 * Lost calls have ended for the caller, but still ring for the one called. If the ringing stopped just as someone was
 * hurt, forced or retired, that would identify the caller.
 */
export const lostCalls = byId('trump.lost-calls', {
  alias: ({ alias }: Contact) => alias,
  subject: ({ subject }: Contact) => subject,
});

export const allLostCalls = (state: State): Contact[] => sortedById(lostCalls.of(state).values());

export const findLostCall = lostCalls.find;

/** A character's contacts, with the calls that they make and those that ring for them. */
export const callsAndContactsOf = (state: State, character: string): Contact[] =>
  sortedById(contacts.of(state).where('party', character));

export const gatesShownTo = (state: State, guest: string): { contact: string; to: string }[] =>
  sortedById(contacts.of(state).where('guest', guest)).flatMap(({ id, guests }) =>
    guests.filter(({ character }) => character === guest).map(({ to }) => ({ contact: id, to })),
  );

/** "Corwin's link to Eric". It names the true caller, so it is only for the GM. */
export const contactName = (state: State, { caller, subject, place }: Contact): string =>
  `${characterOf(state, caller).label}'s link to ${subject === null ? (place ?? '') : characterOf(state, subject).label}`;

export const otherParty = ({ caller, subject }: Contact, character: string): string | null =>
  character === caller ? subject : caller;

/** The characters whom a contact keeps busy: both sides, or only the caller while it rings. */
const engaged = (contact: Contact): string[] =>
  contact.level === 'ringing' ? [contact.caller] : partiesOf(contact);

export const engaging = (all: Contacts, character: string): Contact[] =>
  all.where('party', character).filter((contact) => engaged(contact).includes(character));

export const contactsOf = (state: State, character: string): Contact[] =>
  sortedById(engaging(contacts.of(state), character));

export const activeContactsOf = (state: State, character: string): Contact[] =>
  contactsOf(state, character).filter(({ mode }) => mode !== 'latent');

export const dominationOf = (state: State, victim: string): Contact | undefined =>
  contactsOf(state, victim).find(({ dominator }) => dominator !== null && dominator !== victim);

/**
 * Who knows who is really in a contact: everyone once it is a conflict, and until then its two sides. The one called is
 * left out while the call rings, and while the face they see may be false.
 */
export function audienceOf(contact: Contact): Audience {
  if (contact.conflict) return EVERYONE;
  return contact.face === null ? gmAndPlayersOf(...engaged(contact)) : gmAndPlayersOf(contact.caller);
}

/** Who sees what one side does in a contact, and the penalties they take from it. */
export const audienceOfSide = (contact: Contact, side: string): Audience =>
  contact.face === null ? audienceOf(contact) : gmAndPlayersOf(side);

/** One side of a contact, for a refusal. A caller whose face may be false is named "The caller". */
export function sideOf(state: State, { caller, face }: Contact, side: string): Character {
  const character = characterOf(state, side);
  return side === caller && face !== null
    ? { ...character, name: 'The caller', label: 'The caller' }
    : character;
}

/** Whom one side takes the other to be. */
export const seemingParty = (contact: Contact, character: string): string | null =>
  character === contact.caller ? contact.subject : (contact.face ?? contact.caller);

export const including = (list: readonly string[], one: string, included = true): readonly string[] =>
  included ? [...new Set([...list, one])] : list.filter((other) => other !== one);

/** Marks a character as maintaining their active contacts this round. */
export function keepUp(state: Contacts, character: string): Contacts {
  const active = engaging(state, character).filter(({ mode }) => mode !== 'latent');
  return changeEach(state, active, ({ heldBy, maintainedBy }) => ({
    heldBy: including(heldBy, character),
    maintainedBy: including(maintainedBy, character),
  }));
}

/** A call or contact of this character's. Any other id gets one refusal, which does not show whether it exists. */
export function contactWith(state: State, { id: character, label }: Character, id: string): Contact {
  const contact = findContact(state, id);
  if (contact && partiesOf(contact).includes(character)) return contact;
  const lost = findLostCall(state, id);
  if (lost?.subject === character) return lost;
  return refuse(
    'no-contact',
    `${label} has no such call or contact open: it has ended, or was never theirs.`,
  );
}

export function refuseStillRinging(): never {
  refuse('still-ringing', 'The call has not been answered yet.');
}

export function openContactWith(state: State, character: Character, id: string): Contact & { level: Depth } {
  const contact = contactWith(state, character, id);
  if (contact.level === 'ringing') refuseStillRinging();
  return { ...contact, level: contact.level };
}

export const contactIn = (state: State, { character, contact }: { character: string; contact: string }) =>
  openContactWith(state, characterOf(state, character), contact);

export function checkFree(state: State, { id, label }: Character, except?: string): void {
  const busy = activeContactsOf(state, id).some((contact) => contact.id !== except);
  if (busy && houseRules.of(state).oneContact)
    refuse(
      'already-in-contact',
      `${label} is busy with another call or contact, which must end or turn latent.`,
    );
}

const MAX_CONTACTS = 200;

/** A forcing that waits for its defence has already claimed its contact's id. */
export function newContactId(context: CommandContext, id: string | undefined): string {
  const { state, seq } = context;
  return checkInSecret(context, GM_ONLY, () => {
    if (contacts.of(state).size + lostCalls.of(state).size >= MAX_CONTACTS)
      refuse('too-many-contacts', `A campaign has at most ${MAX_CONTACTS} open contacts. End some first.`);
    const isTaken = (one: string) =>
      !!(contestIn(state, one) ?? findContact(state, one) ?? findLostCall(state, one));
    return newId('contact', { id }, seq, isTaken);
  });
}

/** Makes the id of a new call. The one called sees it, so a requested name becomes an alias, even the GM's. */
export function newCall(context: CommandContext, caller: string, asked: string | undefined): Named {
  const { id, alias } = idOrAlias(context, asked, contactsOf(context.state, caller), false);
  return { id: newContactId(context, id), alias };
}

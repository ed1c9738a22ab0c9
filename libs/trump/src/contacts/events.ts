import { Alias, aside, CharacterId, type Data, event, given, Id, type Names, Reason, z } from '@ledger/rules';
import { changeEach } from '../by-id.js';
import { Target, targetText } from '../cards/state.js';
import { FOCUSES } from '../conflict/state.js';
import { aliases, callsTakeConcentration, falseFaces } from '../rule-changes.js';
import {
  APPEARANCES,
  type Contact,
  contacts,
  DEPTHS,
  engaging,
  including,
  MODES,
  otherParty,
  partiesOf,
} from './state.js';

const between = { contact: Id, caller: CharacterId, ...Target.shape };
const byOne = { contact: Id, character: CharacterId };

type Between = Data<z.ZodObject<typeof between>>;

const pair = (data: Between, names: Names) =>
  `${names.character(data.caller)} and ${targetText(data, names)}`;

const ringing = ({ contact, alias, caller, subject, place }: Between & { alias?: string }): Contact => ({
  id: contact,
  ...given({ alias }),
  caller,
  subject,
  place,
  level: 'ringing',
  mode: 'normal',
  keeper: null,
  conflict: false,
  dominator: null,
  gate: false,
  guests: [],
  heldBy: [caller],
  maintainedBy: [caller],
  physicallyFocused: [],
  callerHasFocus: false,
  maintainingInBattle: [],
  handsOffered: [],
  disguiseAs: null,
  disguiseHolds: false,
  appearance: null,
  face: null,
  identifiedAs: null,
});

export const callPlaced = contacts.event({
  type: 'trump.call-placed',
  summary: 'A call as its caller knows it',
  shape: z.strictObject({
    ...between,
    alias: Alias,
    card: Id,
    disguiseAs: CharacterId.nullable(),
    appearance: z.enum(APPEARANCES).optional().describe('How the caller means to keep the false face'),
    focus: z.enum(FOCUSES).optional().describe("The caller's focus while the call rings"),
  }),
  addedFields: {
    appearance: { by: falseFaces },
    focus: { by: callsTakeConcentration },
    alias: { by: aliases },
  },
  text: (data, names) =>
    `${names.character(data.caller)} gazes at the Trump of ${targetText(data, names)}${
      data.disguiseAs === null ? '' : `, posing as ${names.character(data.disguiseAs)}`
    }`,
  tally: () => ({ trumpCalls: 1 }),
  evolve: (state, data) =>
    state.set(data.contact, {
      ...ringing(data),
      disguiseAs: data.disguiseAs,
      appearance: data.appearance ?? null,
      callerHasFocus: data.focus !== undefined,
      physicallyFocused: data.focus === 'physical' ? [data.caller] : [],
    }),
});

export const disguiseJudged = contacts.event({
  type: 'trump.disguise-judged',
  summary: 'Whether a disguised call would fool the one called; for the GM',
  shape: z.strictObject({ contact: Id, caller: CharacterId, success: z.boolean() }),
  text: ({ caller, success }, names) =>
    `${names.character(caller)}'s disguise ${success ? 'holds' : 'slips'}`,
  evolve: (state, { contact, success }) => state.change(contact, () => ({ disguiseHolds: success })),
});

export const callRang = event({
  type: 'trump.call-rang',
  summary: 'A call as the one called knows it, with no caller',
  shape: z.strictObject({ contact: Id, subject: CharacterId }),
  text: ({ subject }, names) => `${names.character(subject)} feels the stirring of a Trump call`,
});

export const callStopped = event({
  type: 'trump.call-stopped',
  summary: 'An unanswered call ends, as the one called knows it',
  shape: z.strictObject({ contact: Id, subject: CharacterId, declined: z.boolean() }),
  text: ({ subject, declined }, names) =>
    declined
      ? `${names.character(subject)} shuts the call out`
      : `The call to ${names.character(subject)} dies away`,
});

export const callerIdentified = contacts.event({
  type: 'trump.caller-identified',
  summary: 'Who seems to be calling; null if it is nobody whose Trump the character has',
  shape: z.strictObject({ ...byOne, caller: CharacterId.nullable() }),
  text: ({ character, caller }, names) =>
    `${names.character(character)} sifts the deck, and ${
      caller === null ? 'no card stirs' : `the Trump of ${names.character(caller)} stirs`
    }`,
  evolve: (state, { contact, caller }) => state.change(contact, () => ({ identifiedAs: caller })),
});

export const contactOpened = contacts.event({
  type: 'trump.contact-opened',
  summary: 'Surface contact is made. A forced one is a conflict from the start',
  shape: z.strictObject({
    ...between,
    how: z.enum(['answered', 'reached', 'forced', 'ruled']),
    alias: Alias,
  }),
  addedFields: { alias: { by: aliases } },
  text(data, names) {
    const [caller, target] = [names.character(data.caller), targetText(data, names)];
    return {
      answered: `${target} answers, and is face to face with ${caller}`,
      reached: `${target} comes alive before ${caller}`,
      forced: `${caller} breaks into the mind of ${target}`,
      ruled: `${caller} is in contact with ${target}`,
    }[data.how];
  },
  evolve: (state, data) =>
    state.set(data.contact, {
      ...(state.get(data.contact) ?? ringing(data)),
      level: 'surface',
      conflict: data.how === 'forced',
      physicallyFocused: [],
      maintainedBy: [data.caller],
    }),
});

const ENDINGS = {
  declined: 'is declined',
  'hung-up': 'is broken off',
  lowered: 'closes',
  'passed-through': 'closes behind the traveller',
  lapsed: 'lapses, as nobody kept it up',
  'concentration-lost': 'slips away',
  unconscious: 'goes dark',
  displaced: 'gives way to a forced one',
  retired: 'ends as one of them leaves the story',
  ruled: 'is ended by the GM',
};
export type Why = keyof typeof ENDINGS;
export const Why = z.enum(Object.keys(ENDINGS) as Why[]);

export const contactEnded = contacts.event({
  type: 'trump.contact-ended',
  summary: 'A call or contact ends, with any gate and domination in it',
  shape: z.strictObject({ ...between, why: Why, reason: Reason, alias: Alias }),
  addedFields: { alias: { by: aliases } },
  text: (data, names) =>
    `${names.character(data.caller)}'s Trump link to ${targetText(data, names)} ${ENDINGS[data.why]}${aside(data.reason)}`,
  evolve: (state, { contact }) => state.remove(contact),
});

export const levelChanged = contacts.event({
  type: 'trump.level-changed',
  summary: 'A contact becomes deeper or shallower',
  shape: z.strictObject({ ...between, level: z.enum(DEPTHS), reason: Reason }),
  text: (data, names) => `${pair(data, names)} are now in ${data.level} contact${aside(data.reason)}`,
  evolve: (state, { contact, level }) => state.change(contact, () => ({ level })),
});

export const modeChanged = contacts.event({
  type: 'trump.mode-changed',
  summary: 'A contact turns quiet, latent or normal',
  shape: z.strictObject({ ...byOne, mode: z.enum(MODES) }),
  text: ({ character, mode }, names) =>
    `${names.character(character)} ${mode === 'normal' ? 'brings the contact to the fore' : `keeps the contact ${mode}`}`,
  evolve: (state, { contact, character, mode }) =>
    state.change(contact, ({ maintainedBy }) => ({
      mode,
      keeper: mode === 'normal' ? null : character,
      maintainedBy: including(maintainedBy, character),
      ...(mode !== 'normal' && { heldBy: [character] }),
    })),
});

export const conflictBegan = contacts.event({
  type: 'trump.conflict-began',
  summary: 'A contact turns into a fight, which everyone sees. Quiet, latency, a gate and offered hands end',
  shape: z.strictObject(between),
  text: (data, names) => `${pair(data, names)} lock minds`,
  evolve: (state, { contact }) =>
    state.change(contact, () => ({
      conflict: true,
      mode: 'normal' as const,
      keeper: null,
      gate: false,
      handsOffered: [],
    })),
});

export const conflictEnded = contacts.event({
  type: 'trump.conflict-ended',
  summary: 'The GM rules a fight over; the contact stays',
  shape: z.strictObject({ ...between, reason: Reason }),
  text: (data, names) => `${pair(data, names)} stop fighting${aside(data.reason)}`,
  evolve: (state, { contact }) =>
    state.change(contact, () => ({
      conflict: false,
      dominator: null,
      physicallyFocused: [],
      maintainingInBattle: [],
    })),
});

export const focusChanged = contacts.event({
  type: 'trump.focus-changed',
  summary: 'A caller, or a character in conflict, attends to the Trump or to the world around them',
  shape: z.strictObject({ ...byOne, focus: z.enum(FOCUSES) }),
  text: ({ character, focus }, names) =>
    `${names.character(character)} attends to ${focus === 'trump' ? 'the Trump' : 'the world around them'}`,
  evolve: (state, { contact, character, focus }) =>
    state.change(contact, ({ physicallyFocused }) => ({
      physicallyFocused: including(physicallyFocused, character, focus === 'physical'),
    })),
});

export const maintainedInBattle = contacts.event({
  type: 'trump.maintained-in-battle',
  summary: 'A character keeps their hold in a battle, at -3 to physical actions and with 5-foot steps only',
  shape: z.strictObject(byOne),
  minor: true,
  text: ({ character }, names) => `${names.character(character)} keeps hold of the contact`,
  evolve: (state, { contact, character }) =>
    state.change(contact, ({ maintainingInBattle }) => ({
      maintainingInBattle: including(maintainingInBattle, character),
    })),
});

const Domination = z.strictObject({
  contact: Id,
  dominator: CharacterId,
  victim: CharacterId,
  reason: Reason,
});

export const dominationBegan = contacts.event({
  type: 'trump.domination-began',
  summary: 'One mind pins the other',
  shape: Domination,
  text: ({ dominator, victim, reason }, names) =>
    `${names.character(dominator)} pins the mind of ${names.character(victim)}${aside(reason)}`,
  evolve: (state, { contact, dominator }) => state.change(contact, () => ({ dominator })),
});

export const dominationEnded = contacts.event({
  type: 'trump.domination-ended',
  summary: 'A pinned mind is free',
  shape: Domination,
  text: ({ dominator, victim, reason }, names) =>
    `${names.character(victim)} is free of ${names.character(dominator)}${aside(reason)}`,
  evolve: (state, { contact }) => state.change(contact, () => ({ dominator: null })),
});

export const gateTried = contacts.event({
  type: 'trump.gate-tried',
  summary: 'A character tries to widen a contact into a gate, 3 feet by 7',
  shape: z.strictObject({ ...byOne, dc: z.int(), success: z.boolean() }),
  text: ({ character, success }, names) =>
    `${names.character(character)} ${success ? 'opens a Trump gate, 3 feet wide and 7 high' : 'fails to open a gate'}`,
  // Opening it counts as that round's concentration for both, whoever has already acted.
  evolve: (state, { contact, success }) =>
    success
      ? state.change(contact, (open) => ({ gate: true, guests: [], maintainedBy: partiesOf(open) }))
      : state,
});

export const gateClosed = contacts.event({
  type: 'trump.gate-closed',
  summary: 'A gate closes; the contact stays',
  shape: z.strictObject(between),
  text: (data, names) => `The gate between ${pair(data, names)} closes`,
  evolve: (state, { contact }) => state.change(contact, () => ({ gate: false })),
});

export const gateShown = contacts.event({
  type: 'trump.gate-shown',
  summary: 'One side of a gate shows it to a third character, who may then step through',
  shape: z.strictObject({ ...byOne, guest: CharacterId, to: CharacterId.describe('The other side') }),
  text: ({ character, guest, to }, names) =>
    `${names.character(character)} shows ${names.character(guest)} a Trump gate to ${names.character(to)}`,
  evolve: (state, { contact, guest, to }) =>
    state.change(contact, ({ guests }) => ({
      guests: [...guests.filter(({ character }) => character !== guest), { character: guest, to }],
    })),
});

export const handOffered = contacts.event({
  type: 'trump.hand-offered',
  summary: 'A character agrees to passage through a contact, either way, or takes that back',
  shape: z.strictObject({ ...byOne, offered: z.boolean() }),
  text: ({ character, offered }, names) =>
    `${names.character(character)} ${offered ? 'holds out' : 'draws back'} a hand`,
  evolve: (state, { contact, character, offered }) =>
    state.change(contact, ({ handsOffered }) => ({
      handsOffered: including(handsOffered, character, offered),
    })),
});

export const passedThrough = event({
  type: 'trump.passed-through',
  summary: 'A character travels through a contact, to a person or a place',
  shape: z.strictObject({ contact: Id, traveller: CharacterId, ...Target.shape, pulled: z.boolean() }),
  text: (data, names) =>
    data.pulled
      ? `${targetText(data, names)} pulls ${names.character(data.traveller)} through the Trump`
      : `${names.character(data.traveller)} steps through the Trump to ${targetText(data, names)}`,
});

/** Once a guest has walked through a gate, their next step through it takes them back. */
export const guestsCross = contacts.on(passedThrough, (state, { contact, traveller, subject }) =>
  state.change(contact, (gate) => ({
    guests: gate.guests.map((guest) =>
      guest.character === traveller && subject !== null
        ? { ...guest, to: otherParty(gate, subject) ?? guest.to }
        : guest,
    ),
  })),
);

export const concentrationChecked = contacts.event({
  type: 'trump.concentration-checked',
  summary: 'A hurt or startled character keeps hold of their contacts, gates and jams, or lets go',
  shape: z.strictObject({ character: CharacterId, dc: z.int(), success: z.boolean(), reason: Reason }),
  text: ({ character, dc, success, reason }, names) =>
    `${names.character(character)} ${success ? 'keeps' : 'loses'} concentration against DC ${dc}${aside(reason)}`,
  evolve: (state, { character, success }) =>
    success
      ? state
      : changeEach(state, engaging(state, character), ({ level, heldBy, maintainedBy }) =>
          level === 'ringing'
            ? {}
            : {
                heldBy: including(heldBy, character, false),
                maintainedBy: including(maintainedBy, character, false),
              },
        ),
});

export const holdLost = contacts.event({
  type: 'trump.hold-lost',
  summary: 'One side of a total contact falls, and only the other holds it open now',
  shape: z.strictObject(byOne),
  minor: true,
  text: ({ character }, names) => `${names.character(character)} no longer holds the contact open`,
  evolve: (state, { contact, character }) =>
    state.change(contact, ({ heldBy, maintainedBy, maintainingInBattle }) => ({
      heldBy: including(heldBy, character, false),
      maintainedBy: including(maintainedBy, character, false),
      maintainingInBattle: including(maintainingInBattle, character, false),
    })),
});

export const betweenOf = ({ id, caller, subject, place }: Contact) => ({
  contact: id,
  caller,
  subject,
  place,
});

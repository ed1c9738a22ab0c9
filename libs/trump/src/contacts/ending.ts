import {
  type Character,
  CharacterId,
  characterOf,
  type CommandContext,
  GM_ONLY,
  gmAndPlayersOf,
  Id,
  type InputContext,
  sortedById,
  type State,
  z,
} from '@ledger/rules';
import { barrierDropped } from '../barriers/events.js';
import { jamsOf } from '../barriers/state.js';
import { cancelContest } from '../conflict/closing.js';
import { contestIn } from '../conflict/state.js';
import { healthOf, isConscious } from '../d20/health.js';
import { houseRules } from '../house-rules.js';
import { lostCallsRingOn } from '../rule-changes.js';
import { padded } from '../secrecy.js';
import { playersUseTrumps } from '../sheets/state.js';
import { betweenOf, callStopped, contactEnded, dominationEnded, gateClosed, type Why } from './events.js';
import { tellTheCalled } from './faces.js';
import {
  activeContactsOf,
  audienceOf,
  callsAndContactsOf,
  type Contact,
  contacts,
  findContact,
  lostCalls,
  otherParty,
  partiesOf,
} from './state.js';

export const callRingsOn = lostCalls.event({
  type: 'trump.call-rings-on',
  summary: 'A caller loses a call, and the one called does not know it yet',
  shape: z.strictObject({ contact: Id, subject: CharacterId }),
  minor: true,
  text: ({ subject }, names) => `${names.character(subject)} feels the call a while longer`,
  evolve(own, { contact }, _, state) {
    const call = findContact(state, contact);
    return call ? own.set(contact, call) : own;
  },
});

export const lostCallStops = lostCalls.on(callStopped, (state, { contact }) => state.remove(contact));

function stopRinging(context: CommandContext, { id, subject }: Contact, declined = false) {
  if (subject !== null)
    context.emit(callStopped, { contact: id, subject, declined }, gmAndPlayersOf(subject));
}

/** Stops a lost call's ringing. A blank event replaces the one for the caller, who knows already. */
export function endLostCall(context: CommandContext, call: Contact, declined = false): void {
  stopRinging(context, call, declined);
  context.pad(1);
}

/** Reasons for a call to end that come with a public event about its caller. */
const MISHAPS: readonly Why[] = ['concentration-lost', 'unconscious', 'displaced', 'retired'];

/** A Concentration check, and two events for the end of each of two contacts, such as a call and a latent one. */
const SHAKEN_EVENTS = 6;

/** Each side of a forced contact may have one contact pushed aside. */
const DISPLACED_EVENTS = 4;

function ringsOn({ state, rules }: CommandContext, subject: string, why: Why): boolean {
  const { player, retired } = characterOf(state, subject);
  return MISHAPS.includes(why) && player !== null && !retired && rules.has(lostCallsRingOn);
}

/** An unanswered call ends in one event for each side, since a shared event's audience would name the caller. */
export function endContact(
  context: CommandContext,
  contact: Contact,
  why: Why,
  reason: string | null = null,
): void {
  const contest = contestIn(context.state, contact.id);
  if (contest) cancelContest(context, contest, 'the contact has ended');
  const { id, alias, level, caller, subject } = contact;
  if (level === 'ringing' && subject !== null) {
    if (ringsOn(context, subject, why))
      context.emit(callRingsOn, { contact: id, subject }, gmAndPlayersOf(caller));
    else stopRinging(context, contact, why === 'declined');
  }
  context.emit(contactEnded, { ...betweenOf(contact), why, reason, alias }, audienceOf(contact));
  tellTheCalled(context, contact, 'ended');
}

export function shutGate(context: CommandContext, contact: Contact): void {
  context.emit(gateClosed, betweenOf(contact), audienceOf(contact));
}

export function freeVictim(context: CommandContext, contact: Contact, reason: string | null): void {
  const { id, dominator } = contact;
  const victim = dominator === null ? null : otherParty(contact, dominator);
  if (dominator !== null && victim !== null)
    context.emit(dominationEnded, { contact: id, dominator, victim, reason });
}

export function dropJams(context: CommandContext, jammer: string, reason: string): void {
  for (const { id, name } of jamsOf(context.state, jammer))
    context.emit(barrierDropped, { barrier: id, name, reason });
}

export function displacedBy(state: State, attacker: string, defender: string): Contact[] {
  const pair = [attacker, defender];
  const active = houseRules.of(state).oneContact ? pair.flatMap((one) => activeContactsOf(state, one)) : [];
  const joining = callsAndContactsOf(state, attacker).filter((contact) =>
    partiesOf(contact).includes(defender),
  );
  return sortedById([...new Set([...active, ...joining])]);
}

/** A forced contact pushes others aside, since a refusal would tell the attacker that the defender is in one. */
export function makeRoom(context: CommandContext, attacker: string, defender: string, except?: string): void {
  padded(context, DISPLACED_EVENTS, GM_ONLY, () => {
    for (const contact of displacedBy(context.state, attacker, defender))
      if (contact.id !== except) endContact(context, contact, 'displaced');
  });
}

/** Total contact outlasts unconsciousness, but not death. */
export const canHold = (context: InputContext, character: Character, level: Contact['level']): boolean =>
  isConscious(context, character) || (level === 'total' && healthOf(context, character) !== 'dead');

/** Whether the players could suspect anyone of being in a contact. NPCs' sheets are secret, and so do not count. */
const trumpsAreInPlay = (state: State): boolean =>
  playersUseTrumps.of(state).yes || contacts.of(state).size > 0;

export const countShakenEvents = (state: State): number => (trumpsAreInPlay(state) ? SHAKEN_EVENTS : 0);

/** Runs a step that may end a character's secret contacts, and pads it to look the same whether or not they had any. */
export function shaken(context: CommandContext, character: string, step: () => void): void {
  padded(context, countShakenEvents(context.state), gmAndPlayersOf(character), step);
}

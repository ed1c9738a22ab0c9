import { gmAndPlayersOf, type Play } from '@ledger/rulebook';
import { type Character, characterOf } from '@ledger/table';
import { barrierDropped } from '../barriers/events.js';
import { jamsOf } from '../barriers/state.js';
import { cancelContest } from '../conflict/closing.js';
import { contestIn } from '../conflict/state.js';
import { healthOf, isConscious } from '../d20/health.js';
import { houseRules } from '../house-rules.js';
import { betweenOf, callStopped, contactEnded, gateClosed, type Why } from './events.js';
import { activeContactsOf, allContacts, audienceOf, type Contact, contactsOf, partiesOf } from './state.js';

/** An unanswered call ends in two events, since even the audience of a shared one would name the caller. */
export function endContact(play: Play, contact: Contact, why: Why, reason: string | null = null): void {
  const contest = contestIn(play.world, contact.id);
  if (contest) cancelContest(play, contest, 'the contact has ended');
  const { id, level, subject } = contact;
  if (level === 'ringing' && subject !== null)
    play.emit(callStopped, { contact: id, subject, declined: why === 'declined' }, gmAndPlayersOf(subject));
  play.emit(contactEnded, { ...betweenOf(contact), why, reason }, audienceOf(contact));
}

export function shutGate(play: Play, contact: Contact): void {
  play.emit(gateClosed, betweenOf(contact), audienceOf(contact));
}

export function dropJams(play: Play, jammer: string, reason: string): void {
  for (const { id, name } of jamsOf(play.world, jammer))
    play.emit(barrierDropped, { barrier: id, name, reason });
}

/** A forced contact pushes others aside, since a refusal would tell the attacker that the defender is in one. */
export function makeRoom(play: Play, attacker: string, defender: string, except?: string): void {
  const pair = [attacker, defender];
  const active = houseRules.of(play.world).oneContact
    ? pair.flatMap((one) => activeContactsOf(play.world, one))
    : [];
  for (const contact of allContacts(play.world)) {
    const joinsThem = pair.every((one) => partiesOf(contact).includes(one));
    if (contact.id !== except && (joinsThem || active.includes(contact)))
      endContact(play, contact, 'displaced');
  }
}

/** Total contact outlasts unconsciousness, but not death. */
export const canHold = (character: Character, level: Contact['level']): boolean =>
  isConscious(character) || (level === 'total' && healthOf(character) !== 'dead');

/** Ends what a character can no longer hold. */
export function collapseIfDown(play: Play, id: string): void {
  const character = characterOf(play.world, id);
  if (isConscious(character)) return;
  for (const contact of contactsOf(play.world, id)) {
    if (!canHold(character, contact.level)) endContact(play, contact, 'unconscious');
    else if (contact.gate) shutGate(play, contact);
  }
  dropJams(play, id, 'the jammer is down');
}

import {
  badField,
  characterId,
  command,
  flag,
  gmAndPlayersOf,
  id,
  Needs,
  oneOf,
  orNull,
  type Play,
  reaction,
  ReasonInput,
  refuse,
  Takes,
  theGm,
  type World,
} from '@ledger/rulebook';
import { activeCharacter, retireCharacter } from '@ledger/table';
import { cancelContest } from '../conflict/closing.js';
import { checkNoContestIn, openContests } from '../conflict/state.js';
import { healthOf } from '../d20/health.js';
import { contactId } from '../inputs.js';
import { checkNotLinked } from './calls.js';
import { canHold, dropJams, endContact } from './ending.js';
import {
  betweenOf,
  conflictBegan,
  conflictEnded,
  contactOpened,
  dominationBegan,
  dominationEnded,
  levelChanged,
} from './events.js';
import { checkCanWake, wake } from './holding.js';
import {
  allContacts,
  audienceOf,
  checkFree,
  type Contact,
  type Depth,
  DEPTHS,
  findContact,
  newContactId,
  otherParty,
  partiesOf,
} from './state.js';

const liveContact = (world: World, id: string): Contact =>
  findContact(world, id) ??
  refuse('no-contact', `No call or contact "${id}" is open: it has ended, or never began.`);

export function freeVictim(play: Play, contact: Contact, reason: string | null): void {
  const { id, dominator } = contact;
  const victim = dominator === null ? null : otherParty(contact, dominator);
  if (dominator !== null && victim !== null)
    play.emit(dominationEnded, { contact: id, dominator, victim, reason });
}

class ContactRulingInput extends ReasonInput {
  @Needs(contactId, 'The call or contact') contact!: string;
}

export const endContactByRuling = command({
  name: 'trump.end-contact',
  summary: 'End any call or contact',
  input: ContactRulingInput,
  sender: theGm,
  decide: ({ contact, reason = null }, play) =>
    endContact(play, liveContact(play.world, contact), 'ruled', reason),
});

class OpenInput extends ReasonInput {
  @Takes(id, 'Made up if left out') id?: string;
  @Needs(characterId, 'Who holds it open') caller!: string;
  @Needs(characterId, 'The other side') subject!: string;
  @Takes(oneOf(DEPTHS), 'surface by default; only total reaches the unconscious') level?: Depth;
}

export const openContact = command({
  name: 'trump.open-contact',
  summary: 'Put two minds in contact with no card or roll, as when a sentient place looks back',
  input: OpenInput,
  sender: theGm,
  decide({ id, caller, subject, level = 'surface', reason = null }, play) {
    if (caller === subject) badField('subject', 'must be someone other than the caller');
    const [one, other] = [activeCharacter(play.world, caller), activeCharacter(play.world, subject)];
    checkNotLinked(play.world, one, other);
    for (const party of [one, other]) {
      checkFree(play.world, party);
      if (!canHold(party, level)) {
        const reach = canHold(party, 'total') ? 'only total' : 'no';
        refuse('unconscious', `${party.name} is ${healthOf(party)}, and ${reach} contact reaches them.`);
      }
    }
    const between = { contact: newContactId(play, id), caller, subject, place: null };
    const audience = gmAndPlayersOf(caller, subject);
    play.emit(contactOpened, { ...between, how: 'ruled' }, audience);
    if (level !== 'surface' || reason !== null)
      play.emit(levelChanged, { ...between, level, reason }, audience);
  },
});

class AmendInput extends ContactRulingInput {
  @Takes(oneOf(DEPTHS), 'What the level should be') level?: Depth;
  @Takes(flag, 'Whether they are fighting; false also ends a domination') conflict?: boolean;
  @Takes(orNull(characterId), 'Who dominates the other, or null for nobody') dominator?: string | null;
}

export const amendContact = command({
  name: 'trump.amend-contact',
  summary: "Correct a contact's level, conflict or domination",
  input: AmendInput,
  sender: theGm,
  decide({ contact: id, level, conflict, dominator, reason = null }, play) {
    const was = liveContact(play.world, id);
    if (was.level === 'ringing') refuse('still-ringing', `The call "${id}" has not been answered yet.`);
    if (was.subject === null) refuse('not-a-person', `"${id}" leads to a place, which has no mind to enter.`);
    if (dominator && !partiesOf(was).includes(dominator))
      badField('dominator', 'must be one of the two sides');
    if (dominator && conflict === false) badField('dominator', 'cannot be named while ending the conflict');
    checkNoContestIn(play.world, id);
    checkCanWake(play.world, was);
    const fighting = dominator ? true : (conflict ?? was.conflict);
    const pinning = fighting ? (dominator === undefined ? was.dominator : dominator) : null;
    if ((level ?? was.level) === was.level && fighting === was.conflict && pinning === was.dominator)
      refuse('nothing-to-change', `"${id}" is already so. Give another level, conflict or dominator.`);

    wake(play, was, was.keeper ?? was.caller);
    if (fighting && !was.conflict) play.emit(conflictBegan, betweenOf(was));
    if (level && level !== was.level)
      play.emit(levelChanged, { ...betweenOf(was), level, reason }, audienceOf(liveContact(play.world, id)));
    if (pinning !== was.dominator) {
      freeVictim(play, was, reason);
      const victim = pinning === was.caller ? was.subject : was.caller;
      if (pinning !== null) play.emit(dominationBegan, { contact: id, dominator: pinning, victim, reason });
    }
    if (!fighting && was.conflict) play.emit(conflictEnded, { ...betweenOf(was), reason });
  },
});

export const retirementReleases = reaction(retireCharacter, ({ character, retired = true }, play) => () => {
  if (!retired) return;
  for (const contest of openContests(play.world)) {
    if ([contest.attacker, contest.defender].includes(character))
      cancelContest(play, contest, 'one side has retired');
  }
  for (const contact of allContacts(play.world))
    if (partiesOf(contact).includes(character)) endContact(play, contact, 'retired');
  dropJams(play, character, 'the jammer has retired');
});

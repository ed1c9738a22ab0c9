import {
  activeCharacter,
  badField,
  characterId,
  command,
  type CommandContext,
  flag,
  gmAndPlayersOf,
  id,
  oneOf,
  OptionalField,
  orNull,
  reaction,
  ReasonInput,
  refuse,
  RequiredField,
  retireCharacter,
  type State,
  theGm,
} from '@ledger/rules';
import { awakeCharacter, freeCharacter } from '../ability.js';
import { cancelContest } from '../conflict/closing.js';
import { checkNoContestIn, contestsOf } from '../conflict/state.js';
import { healthOf } from '../d20/health.js';
import { contactId } from '../inputs.js';
import { collapseIfDown } from '../lapses/lapsing.js';
import { onlyTheAble } from '../rule-changes.js';
import { checkNotLinked } from './calls.js';
import { canHold, dropJams, endContact, endLostCall, freeVictim, shaken } from './ending.js';
import {
  betweenOf,
  conflictBegan,
  conflictEnded,
  contactOpened,
  dominationBegan,
  levelChanged,
} from './events.js';
import { showTrueFace } from './faces.js';
import { checkCanWake, wake } from './holding.js';
import {
  audienceOf,
  callsAndContactsOf,
  checkFree,
  type Contact,
  type Depth,
  DEPTHS,
  findContact,
  findLostCall,
  lostCalls,
  newContactId,
  partiesOf,
  refuseStillRinging,
} from './state.js';

const liveContact = (state: State, id: string): Contact =>
  findContact(state, id) ??
  refuse('no-contact', 'No such call or contact is open: it has ended, or never began.');

export function changeLevel(context: CommandContext, contact: Contact, level: Depth, reason: string | null) {
  context.emit(levelChanged, { ...betweenOf(contact), level, reason }, audienceOf(contact));
}

class ContactRulingInput extends ReasonInput {
  @RequiredField(contactId, 'The call or contact') contact!: string;
}

export const endContactByRuling = command({
  name: 'trump.end-contact',
  summary: 'End any call or contact',
  audit: 'correction',
  input: ContactRulingInput,
  sender: theGm,
  decide({ contact, reason = null }, context) {
    const lost = findLostCall(context.state, contact);
    if (lost) endLostCall(context, lost);
    else endContact(context, liveContact(context.state, contact), 'ruled', reason);
  },
});

class OpenInput extends ReasonInput {
  @OptionalField(id, 'Made up if left out') id?: string;
  @RequiredField(characterId, 'Who holds it open') caller!: string;
  @RequiredField(characterId, 'The other side') subject!: string;
  @OptionalField(oneOf(DEPTHS), 'surface by default; only total reaches the unconscious') level?: Depth;
}

export const openContact = command({
  name: 'trump.open-contact',
  summary: 'Put two minds in contact with no card or roll, as when a sentient place looks back',
  audit: 'correction',
  input: OpenInput,
  sender: theGm,
  decide({ id, caller, subject, level = 'surface', reason = null }, context) {
    if (caller === subject) badField('subject', 'must be someone other than the caller');
    const [one, other] = [activeCharacter(context.state, caller), activeCharacter(context.state, subject)];
    checkNotLinked(context.state, one, other);
    for (const party of [one, other]) {
      checkFree(context.state, party);
      if (!canHold(context, party, level)) {
        const reach = canHold(context, party, 'total') ? 'only total' : 'no';
        refuse(
          'unconscious',
          `${party.label} is ${healthOf(context, party)}, and ${reach} contact reaches them.`,
        );
      }
    }
    if (context.rules.has(onlyTheAble)) awakeCharacter(context, caller);
    const between = { contact: newContactId(context, id), caller, subject, place: null };
    const audience = gmAndPlayersOf(caller, subject);
    context.emit(contactOpened, { ...between, how: 'ruled' }, audience);
    if (level !== 'surface' || reason !== null)
      context.emit(levelChanged, { ...between, level, reason }, audience);
  },
});

class AmendInput extends ContactRulingInput {
  @OptionalField(oneOf(DEPTHS), 'What the level should be') level?: Depth;
  @OptionalField(flag, 'Whether they are fighting; false also ends a domination') conflict?: boolean;
  @OptionalField(orNull(characterId), 'Who dominates the other, or null for nobody') dominator?:
    string | null;
}

export const amendContact = command({
  name: 'trump.amend-contact',
  summary: "Correct a contact's level, conflict or domination",
  audit: 'correction',
  input: AmendInput,
  sender: theGm,
  decide({ contact: id, level, conflict, dominator, reason = null }, context) {
    const was = liveContact(context.state, id);
    if (was.level === 'ringing') refuseStillRinging();
    if (was.subject === null)
      refuse('not-a-person', 'This contact leads to a place, which has no mind to enter.');
    if (dominator && !partiesOf(was).includes(dominator))
      badField('dominator', 'must be one of the two sides');
    if (dominator && conflict === false) badField('dominator', 'cannot be named while ending the conflict');
    checkNoContestIn(context.state, id);
    // The victim of this contact's domination may be named, since the amendment frees them.
    if (dominator && context.rules.has(onlyTheAble))
      (was.dominator === null ? freeCharacter : awakeCharacter)(context, dominator);
    for (const side of partiesOf(was)) checkCanWake(context.state, was, side);
    const fighting = dominator ? true : (conflict ?? was.conflict);
    const pinning = fighting ? (dominator === undefined ? was.dominator : dominator) : null;
    if ((level ?? was.level) === was.level && fighting === was.conflict && pinning === was.dominator)
      refuse('nothing-to-change', 'The contact is already so. Give another level, conflict or dominator.');

    wake(context, showTrueFace(context, was), was.keeper ?? was.caller);
    if (fighting && !was.conflict) context.emit(conflictBegan, betweenOf(was));
    if (level && level !== was.level) changeLevel(context, liveContact(context.state, id), level, reason);
    if (pinning !== was.dominator) {
      freeVictim(context, was, reason);
      const victim = pinning === was.caller ? was.subject : was.caller;
      if (pinning !== null)
        context.emit(dominationBegan, { contact: id, dominator: pinning, victim, reason });
    }
    if (!fighting && was.conflict) context.emit(conflictEnded, { ...betweenOf(was), reason });
    if (level && level !== 'total' && context.rules.has(onlyTheAble))
      for (const side of partiesOf(was)) collapseIfDown(context, side);
  },
});

export const retirementReleases = reaction(
  retireCharacter,
  ({ character, retired = true }, context) =>
    () => {
      if (!retired) return;
      shaken(context, character, () => {
        for (const contest of contestsOf(context.state, character))
          cancelContest(context, contest, 'one side has retired');
        for (const contact of callsAndContactsOf(context.state, character))
          endContact(context, contact, 'retired');
        for (const call of lostCalls.of(context.state).where('subject', character))
          endLostCall(context, call);
      });
      dropJams(context, character, 'the jammer has retired');
    },
);

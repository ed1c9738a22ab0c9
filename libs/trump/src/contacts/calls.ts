import {
  characterId,
  command,
  DrawingInput,
  GM_ONLY,
  gmAndPlayersOf,
  id,
  Needs,
  type Play,
  refuse,
  sumOf,
  Takes,
  type World,
} from '@ledger/rulebook';
import { type Character, characterOf, controllerOf } from '@ledger/table';
import { checkNoBarrier } from '../barriers/state.js';
import { hasImageOf, type Image, imageIdOf, imageOf, personIn } from '../cards/images.js';
import { canReach, checkReach, refuseUnpowered } from '../cards/reach.js';
import { findCard, type Target } from '../cards/state.js';
import { checkNoContestIn } from '../conflict/state.js';
import { D20, winsUnseen } from '../d20/rolls.js';
import { cardId, InContactInput } from '../inputs.js';
import { type Action, awakeCharacter, checkNotDominated, planAction, takeAction } from '../rounds/actions.js';
import { checkFeat, sheetOf } from '../sheets/state.js';
import { endContact } from './ending.js';
import { callerIdentified, callPlaced, callRang, contactOpened, disguiseJudged } from './events.js';
import {
  audienceOf,
  checkFree,
  type Contact,
  contactsOf,
  contactWith,
  newContactId,
  otherParty,
} from './state.js';

const DISGUISE_PENALTY = { reason: 'so intimate a link', value: -2 };

/** Two rolls, a tie-break and the verdict. */
const DISGUISE_EVENTS = 4;

/** Everything that a call emits after its action: itself, its disguise, and the ring or the contact. */
export const CALL_EVENTS = DISGUISE_EVENTS + 2;

export interface Call extends Target {
  readonly action: Action;
  readonly card: string;
  readonly disguiseAs: string | null;
}

export function checkNotLinked(world: World, caller: Character, subject: Character, except?: string): void {
  const linked = contactsOf(world, caller.id).find(
    (contact) => contact.id !== except && otherParty(contact, caller.id) === subject.id,
  );
  if (linked)
    refuse('already-in-contact', `${caller.name} is already linked to ${subject.name}, in "${linked.id}".`);
}

/** The mask may be named by the character, or by the caller's Trump of them. */
function maskImage(world: World, caller: Character, named: string): Image {
  checkFeat(world, caller, 'advanced-tricks', 'disguise a call');
  const card =
    imageIdOf(world, caller.id, named) ?? (findCard(world, named)?.holder === caller.id ? named : undefined);
  if (card === undefined) {
    const { name } = characterOf(world, named);
    refuse('missing-card', `${caller.name} needs a working Trump of ${name} to pose as them.`);
  }
  return imageOf(world, caller, card);
}

export function planCall(
  world: World,
  name: 'call' | 'breach',
  { character, card, disguiseAs }: { character: string; card: string; disguiseAs?: string | undefined },
): Call {
  const caller = awakeCharacter(world, character);
  checkNotDominated(world, caller);
  const image = imageOf(world, caller, card);
  const mask = disguiseAs === undefined ? undefined : maskImage(world, caller, disguiseAs);
  if (image.subject !== null || mask)
    checkNotLinked(world, caller, personIn(world, caller, image, 'be fooled'));
  if (mask && [null, character, image.subject].includes(mask.subject))
    refuse('pointless-disguise', `${caller.name} must pose as some third person.`);
  const action = planAction(world, character, {
    name,
    kind: 'standard',
    cards: mask ? [card, mask.id] : [card],
  });
  checkFree(world, caller);
  return { action, card, subject: image.subject, place: image.place, disguiseAs: mask?.subject ?? null };
}

/** Asks for a disguise's dice. The function it gives rolls them in secret, or pads a plain call to look the same. */
function askDisguise(play: Play, contact: string, { action, subject, disguiseAs }: Call): () => void {
  const caller = action.actor.id;
  if (disguiseAs === null || subject === null) return () => play.pad(DISGUISE_EVENTS, gmAndPlayersOf(caller));
  const secretly = (purpose: string, formula = D20) => play.dice(purpose, formula, { gmOnly: true });
  const [bluff, senseMotive, coin] = [
    secretly('bluff'),
    secretly('sense-motive'),
    secretly('tie-break', '1d2'),
  ];
  return () => {
    const bluffing = [{ reason: 'Bluff', value: sheetOf(play.world, caller).bluff }, DISGUISE_PENALTY];
    const sensing = [{ reason: 'Sense Motive', value: sheetOf(play.world, subject).senseMotive }];
    const lie = bluff.roll({ character: caller, modifiers: bluffing, audience: GM_ONLY });
    const doubt = senseMotive.roll({ character: subject, modifiers: sensing, audience: GM_ONLY });
    const success = winsUnseen(
      play,
      coin,
      { total: lie.total, modifier: sumOf(bluffing) },
      { total: doubt.total, modifier: sumOf(sensing) },
      GM_ONLY,
    );
    play.emit(disguiseJudged, { contact, caller, success }, GM_ONLY);
  };
}

/** Asks for a call's dice. The function it gives places the call. */
export function askCall(play: Play, contact: string, call: Call): () => void {
  const { action, card, subject, place, disguiseAs } = call;
  const between = { contact, caller: action.actor.id, subject, place };
  // The second image is a mask, which need reach nobody.
  checkReach(play, action.images.slice(0, 1));
  const judgeDisguise = askDisguise(play, contact, call);
  return () => {
    play.emit(callPlaced, { ...between, card, disguiseAs }, gmAndPlayersOf(between.caller));
    judgeDisguise();
    if (subject === null)
      play.emit(contactOpened, { ...between, how: 'reached' }, gmAndPlayersOf(between.caller));
    else play.emit(callRang, { contact, subject }, gmAndPlayersOf(subject));
  };
}

class CallInput extends DrawingInput {
  @Takes(id, "The contact's id, which the one called sees too; made up if left out") id?: string;
  @Needs(characterId, 'Who calls') character!: string;
  @Needs(cardId, 'The Trump, in hand or memorised') card!: string;
  @Takes(characterId, 'Whom to pose as; it takes their Trump too') disguiseAs?: string;
}

export const call = command({
  name: 'trump.call',
  summary: 'Call a person, who may answer, or open contact with a place',
  input: CallInput,
  sender: controllerOf('character'),
  decide(input, play) {
    const planned = planCall(play.world, 'call', input);
    checkNoBarrier(play.world, planned.action.actor, planned);
    const place = askCall(play, newContactId(play, input.id), planned);
    takeAction(play, planned.action);
    place();
  },
});

function incomingCall(world: World, { character, contact: id }: InContactInput): Contact {
  const called = characterOf(world, character);
  const contact = contactWith(world, called, id);
  if (contact.level !== 'ringing') refuse('not-ringing', `The call "${id}" has already been answered.`);
  if (contact.subject !== character)
    refuse('own-call', `${called.name} is the one calling. To give up, send trump.hang-up.`);
  return contact;
}

const onACall = { input: InContactInput, sender: controllerOf('character') };

export const answer = command({
  name: 'trump.answer',
  summary: 'Answer a call, and so learn who is calling',
  ...onACall,
  decide(input, play) {
    const { id, caller, subject, place } = incomingCall(play.world, input);
    const action = planAction(play.world, input.character, {
      name: 'answer',
      kind: 'standard',
      maintains: false,
    });
    if (!canReach(play.world, caller, input.character)) refuseUnpowered(action.actor);
    checkFree(play.world, action.actor);
    const audience = gmAndPlayersOf(caller, input.character);
    takeAction(play, action, audience);
    play.emit(contactOpened, { contact: id, caller, subject, place, how: 'answered' }, audience);
  },
});

export const decline = command({
  name: 'trump.decline',
  summary: 'Shut a call out, without learning who it was',
  ...onACall,
  decide(input, play) {
    const contact = incomingCall(play.world, input);
    takeAction(play, planAction(play.world, input.character, { name: 'decline', kind: 'free' }));
    endContact(play, contact, 'declined');
  },
});

export const identify = command({
  name: 'trump.identify',
  summary: 'Sift your Trumps for the one who is calling',
  ...onACall,
  decide(input, play) {
    const { character, contact } = input;
    const { caller, disguiseAs, disguiseHolds } = incomingCall(play.world, input);
    const action = planAction(play.world, character, {
      name: 'identify',
      kind: 'full-round',
      needs: ['sensing', 'identify a caller'],
      provokes: true,
    });
    const seeming = disguiseHolds && disguiseAs !== null ? disguiseAs : caller;
    const named = hasImageOf(play.world, character, seeming) ? seeming : null;
    takeAction(play, action);
    play.emit(callerIdentified, { contact, character, caller: named }, gmAndPlayersOf(character));
  },
});

export const hangUp = command({
  name: 'trump.hang-up',
  summary: 'End a call, or a contact in which no conflict has begun',
  ...onACall,
  decide({ character, contact: id }, play) {
    const contact = contactWith(play.world, characterOf(play.world, character), id);
    const action = planAction(play.world, character, { name: 'hang-up', kind: 'free' });
    if (contact.conflict)
      refuse('in-conflict', `A conflict has begun in "${id}". Breaking off takes trump.lower.`);
    checkNoContestIn(play.world, id);
    const ringing = contact.level === 'ringing';
    takeAction(play, action, ringing ? undefined : audienceOf(contact));
    endContact(play, contact, ringing && contact.subject === character ? 'declined' : 'hung-up');
  },
});

import {
  type Character,
  characterId,
  characterOf,
  checkGmGives,
  command,
  type CommandContext,
  controllerOf,
  DrawingInput,
  GM_ONLY,
  gmAndPlayersOf,
  id,
  type Input,
  type InputContext,
  mayReadSheet,
  type Named,
  oneOf,
  OptionalField,
  refuse,
  RequiredField,
  type State,
  Title,
  unusedIf,
} from '@ledger/rules';
import { checkSeemsAwake, freeCharacter, isHelpless } from '../ability.js';
import { breachEvents, checkNoBarrier } from '../barriers/state.js';
import { type Image, imageIdOf, imageOf, personIn } from '../cards/images.js';
import { canReach, checkReach, refuseUnpowered } from '../cards/reach.js';
import { deckOf, type Target } from '../cards/state.js';
import { checkNoContestIn, type Focus, FOCUSES } from '../conflict/state.js';
import { unpaidBy } from '../d20/costs.js';
import { payDeferred } from '../d20/deferred-costs.js';
import { isDown, knownHealth } from '../d20/health.js';
import { cardId, contactId, InContactInput } from '../inputs.js';
import { collapseIfDown } from '../lapses/lapsing.js';
import { rollText } from '../odds/chance.js';
import { type Action, planAction, quoteAction, takeAction } from '../rounds/actions.js';
import { checkFocusHolds } from '../rounds/focus.js';
import { evenEntries, mutualHold, unseenOtherSide } from '../rule-changes.js';
import { checkInSecret } from '../secrecy.js';
import { bonusOf, checkFeat } from '../sheets/state.js';
import { endContact, endLostCall } from './ending.js';
import {
  betweenOf,
  callerIdentified,
  callPlaced,
  callRang,
  contactOpened,
  disguiseJudged,
} from './events.js';
import { askFace, askSecretContest, OPPOSED_EVENTS, tellTheCalled } from './faces.js';
import {
  type Appearance,
  APPEARANCES,
  audienceOf,
  audienceOfSide,
  checkFree,
  type Contact,
  contactsOf,
  contactWith,
  findLostCall,
  newCall,
  otherParty,
  seemingParty,
} from './state.js';

export const REFUSALS = [
  'already-in-contact',
  'missing-card',
  'not-ringing',
  'own-call',
  'pointless-disguise',
] as const;

const DISGUISE_PENALTY = { reason: 'so intimate a link', value: -2 };

/** A disguise emits a secret opposed roll and its verdict. */
const DISGUISE_EVENTS = OPPOSED_EVENTS + 1;

/** The events of a call, after its action: the call itself, its disguise, and the ring or the contact. */
export const CALL_EVENTS = DISGUISE_EVENTS + 2;

export interface Call extends Target {
  readonly action: Action;
  readonly card: string;
  readonly disguiseAs: string | null;
  readonly appearance: Appearance | undefined;
  readonly focus: Focus;
}

export const CALL_NAME = "An alias for the contact, which either side's commands take as its id";

export const AppearanceField = OptionalField(
  unusedIf(oneOf(APPEARANCES), ({ disguiseAs }) => disguiseAs === undefined && 'needs someone to pose as'),
  'Keeps a false face up after the answer: by a Disguise roll, or by magic, which only the GM may choose',
);

export function checkNotLinked(state: State, caller: Character, subject: Character, except?: string): void {
  const linked = contactsOf(state, caller.id).some(
    (contact) => contact.id !== except && seemingParty(contact, caller.id) === subject.id,
  );
  if (linked) refuse('already-in-contact', `${caller.label} is already linked to ${subject.label}.`);
}

/** The Trump of the person whom a caller poses as. `named` is that person's id, or the card's. */
function maskImage(state: State, caller: Character, named: string): Image {
  checkFeat(state, caller, 'advanced-tricks', 'disguise a call');
  const card =
    imageIdOf(state, caller.id, named) ?? deckOf(state, caller.id).find(({ id }) => id === named)?.id;
  if (card === undefined) {
    const { label } = characterOf(state, named);
    refuse('missing-card', `${caller.label} needs a working Trump of ${label} to pose as them.`);
  }
  return imageOf(state, caller, card);
}

export function planCall(context: InputContext, name: 'call' | 'breach', input: Input<CallInput>): Call {
  const { state } = context;
  const { character, card, disguiseAs, appearance, focus = 'trump' } = input;
  const caller = freeCharacter(context, character);
  const image = imageOf(state, caller, card);
  const mask = disguiseAs === undefined ? undefined : maskImage(state, caller, disguiseAs);
  if (image.subject !== null || mask)
    checkNotLinked(state, caller, personIn(state, caller, image, 'be fooled'));
  if (mask && [null, character, image.subject].includes(mask.subject))
    refuse('pointless-disguise', `${caller.label} must pose as some third person.`);
  const action = planAction(context, character, {
    name,
    kind: 'standard',
    cards: mask ? [card, mask.id] : [card],
  });
  checkFree(state, caller);
  const { subject, place } = image;
  return { action, card, subject, place, disguiseAs: mask?.subject ?? null, appearance, focus };
}

/** Asks for a disguise's dice. Returns a function that rolls them in secret, or pads a plain call to look the same. */
function askDisguise(context: CommandContext, { action, subject, disguiseAs }: Call) {
  const caller = action.actor.id;
  if (disguiseAs === null || subject === null)
    return () => context.pad(DISGUISE_EVENTS, gmAndPlayersOf(caller));
  const bluffing = [bonusOf(context.state, caller, 'bluff'), DISGUISE_PENALTY];
  const sensing = [bonusOf(context.state, subject, 'senseMotive')];
  context.quote(
    'odds',
    () =>
      `a secret Bluff, ${rollText({ modifiers: bluffing })} against ${characterOf(context.state, subject).label}'s Sense Motive`,
  );
  const fools = askSecretContest(
    context,
    { purpose: 'bluff', character: caller, modifiers: bluffing },
    { purpose: 'sense-motive', character: subject, modifiers: sensing },
  );
  return (contact: string) => {
    const isUnopposed = isHelpless(context, subject);
    if (isUnopposed) context.pad(OPPOSED_EVENTS);
    context.emit(disguiseJudged, { contact, caller, success: isUnopposed || fools() }, GM_ONLY);
  };
}

/** Asks for a call's dice. Returns a function that places the call. */
export function askCall(context: CommandContext, call: Call): (contact: Named) => void {
  const { action, card, subject, place, disguiseAs, appearance } = call;
  const focus = subject === null ? undefined : call.focus;
  checkGmGives(context, { 'a magical appearance': appearance === 'magic' });
  // A second image shows whom the caller poses as, and need not reach that person.
  checkReach(context, action.images.slice(0, 1));
  checkSeemsAwake(context, call);
  quoteAction(context, action);
  const judgeDisguise = askDisguise(context, call);
  return ({ id: contact, alias }) => {
    const between = { contact, caller: action.actor.id, subject, place };
    context.emit(
      callPlaced,
      { ...between, alias, card, disguiseAs, appearance, focus },
      gmAndPlayersOf(between.caller),
    );
    judgeDisguise(contact);
    if (subject === null)
      context.emit(contactOpened, { ...between, how: 'reached' }, gmAndPlayersOf(between.caller));
    else context.emit(callRang, { contact, subject }, gmAndPlayersOf(subject));
  };
}

class CallInput extends DrawingInput {
  @OptionalField(id, CALL_NAME) id?: string;
  @RequiredField(characterId, 'Who calls') character!: string;
  @RequiredField(cardId, 'The Trump, in hand or memorised') card!: string;
  @Title('Pose as')
  @OptionalField(characterId, 'Whom to pose as; it takes their Trump too')
  disguiseAs?: string;
  @AppearanceField appearance?: Appearance;
  @OptionalField(oneOf(FOCUSES), 'What to attend to while the call rings; trump by default') focus?: Focus;
}

export const call = command({
  name: 'trump.call',
  summary: 'Call a person, who may answer, or open contact with a place',
  input: CallInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const planned = planCall(context, 'call', input);
    checkNoBarrier(context.state, planned.action.actor, planned);
    checkFocusHolds(context, planned.action.actor, input.focus);
    const place = askCall(context, planned);
    const contact = newCall(context, input.character, input.id);
    takeAction(context, planned.action);
    // A call is padded to look like a breach. Otherwise players could tell whether its caller is behind a barrier.
    if (context.rules.has(evenEntries))
      context.pad(breachEvents(context.state), gmAndPlayersOf(input.character));
    place(contact);
  },
});

function incomingCall(state: State, { character, contact: id }: InContactInput): Contact {
  const called = characterOf(state, character);
  const contact = contactWith(state, called, id);
  if (contact.level !== 'ringing') refuse('not-ringing', 'The call has already been answered.');
  if (contact.subject !== character)
    refuse('own-call', `${called.label} is the one calling. To give up, hang up.`);
  return contact;
}

/** If the call is one of the `lostCalls`, stops its ringing and returns true. Finding that out takes no action. */
function diesAway(context: CommandContext, call: Contact, declined = false): boolean {
  const isLost = findLostCall(context.state, call.id) === call;
  if (isLost) endLostCall(context, call, declined);
  return isLost;
}

const onACall = { input: InContactInput, sender: controllerOf('character') };

class AnswerInput extends DrawingInput {
  @RequiredField(characterId, 'Who acts') character!: string;
  @RequiredField(contactId, 'The call or contact') contact!: string;
}

export const answer = command({
  name: 'trump.answer',
  summary: "Answer a call, and so see the caller's face",
  input: AnswerInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const ringing = incomingCall(context.state, input);
    const { caller } = ringing;
    const action = planAction(context, input.character, {
      name: 'answer',
      kind: 'standard',
      maintains: false,
    });
    checkFree(context.state, action.actor);
    quoteAction(context, action);
    const judgeFace = askFace(context, ringing, input.character);
    if (diesAway(context, ringing)) return;
    checkInSecret(context, gmAndPlayersOf(caller), () => {
      if (!canReach(context.state, caller, input.character)) refuseUnpowered(action.actor);
    });
    const face = judgeFace();
    const contact: Contact = { ...ringing, level: 'surface', face };
    takeAction(context, action, audienceOfSide(contact, input.character));
    context.emit(contactOpened, { ...betweenOf(contact), how: 'answered' }, audienceOf(contact));
    tellTheCalled(context, contact, 'answered');
    if (face === null && ringing.disguiseAs !== null && unpaidBy(context.state, caller) > 0) {
      payDeferred(context, caller);
      collapseIfDown(context, caller);
    }
  },
});

export const decline = command({
  name: 'trump.decline',
  summary: 'Shut a call out, without learning who it was',
  ...onACall,
  decide(input, context) {
    const contact = incomingCall(context.state, input);
    takeAction(context, planAction(context, input.character, { name: 'decline', kind: 'free' }));
    if (!diesAway(context, contact, true)) endContact(context, contact, 'declined');
  },
});

export const identify = command({
  name: 'trump.identify',
  summary: 'Sift your Trumps for the one who is calling',
  ...onACall,
  decide(input, context) {
    const { character, contact } = input;
    const ringing = incomingCall(context.state, input);
    const { caller, disguiseAs, disguiseHolds } = ringing;
    const action = planAction(context, character, {
      name: 'identify',
      kind: 'full-round',
      needs: ['sensing', 'identify a caller'],
      provokes: true,
    });
    const seeming = disguiseHolds && disguiseAs !== null ? disguiseAs : caller;
    const named = imageIdOf(context.state, character, seeming) === undefined ? null : seeming;
    quoteAction(context, action);
    if (diesAway(context, ringing)) return;
    takeAction(context, action);
    context.emit(callerIdentified, { contact, character, caller: named }, gmAndPlayersOf(character));
  },
});

/** Refuses to hang up a deep or total contact, in which each side holds the other for as long as they are conscious. */
function checkNotHeld(context: CommandContext, contact: Contact, character: string) {
  const id = otherParty(contact, character);
  if (id === null || (contact.level !== 'deep' && contact.level !== 'total')) return;
  const other = characterOf(context.state, id);
  // A refusal must not reveal a closed sheet.
  const readsSheet = mayReadSheet(context, other) || !context.rules.has(unseenOtherSide);
  if (!isDown(knownHealth(context, other, readsSheet)))
    refuse(
      'too-deep',
      `In ${contact.level} contact each side holds the other. To break off, lower the contact, which needs no roll if both are willing.`,
    );
}

export const hangUp = command({
  name: 'trump.hang-up',
  summary: 'End a call, or a surface contact in which no conflict has begun',
  ...onACall,
  decide({ character, contact: id }, context) {
    const contact = contactWith(context.state, characterOf(context.state, character), id);
    const action = planAction(context, character, { name: 'hang-up', kind: 'free' });
    if (contact.conflict) refuse('in-conflict', 'A conflict has begun. To break off, lower the contact.');
    checkNoContestIn(context.state, id);
    if (context.rules.has(mutualHold)) checkNotHeld(context, contact, character);
    const ringing = contact.level === 'ringing';
    takeAction(context, action, ringing ? undefined : audienceOfSide(contact, character));
    if (diesAway(context, contact, true)) return;
    endContact(context, contact, ringing && contact.subject === character ? 'declined' : 'hung-up');
  },
});

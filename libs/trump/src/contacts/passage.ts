import {
  activeCharacter,
  badField,
  characterId,
  command,
  type CommandContext,
  controllerOf,
  controls,
  flag,
  gmAndPlayersOf,
  type InputContext,
  OptionalField,
  refuse,
  Title,
} from '@ledger/rules';
import { whyUnable } from '../ability.js';
import { checkNoContestIn } from '../conflict/state.js';
import { InContactInput } from '../inputs.js';
import { planAction, quoteAction, takeAction } from '../rounds/actions.js';
import { gatesAreDoorways } from '../rule-changes.js';
import { endContact } from './ending.js';
import { handOffered, passedThrough } from './events.js';
import { showTrueFace, tellTheCalled } from './faces.js';
import {
  audienceOf,
  audienceOfSide,
  type Contact,
  contactIn,
  findContact,
  otherParty,
  partiesOf,
  sideOf,
} from './state.js';

export const REFUSALS = ['no-consent'] as const;

/** Whoever plays both sides of a peaceful contact consents for both. An open gate lets anyone walk through. */
function checkConsent(
  context: CommandContext,
  contact: Contact,
  character: string,
  other: string,
  pulled: boolean,
) {
  const consents = contact.handsOffered.includes(other) || (!contact.conflict && controls(context, other));
  if (consents || contact.dominator === character || (contact.gate && !pulled)) return;
  const { label } = sideOf(context.state, contact, other);
  refuse('no-consent', `${label} has not agreed. They must offer a hand, or be dominated.`);
}

const planPassage = (context: InputContext, character: string, pulled: boolean) =>
  planAction(context, character, {
    name: pulled ? 'pull-through' : 'step-through',
    kind: 'full-round',
    provokes: true,
  });

function passThrough(context: CommandContext, input: InContactInput, pulled: boolean) {
  const { character } = input;
  const found = contactIn(context.state, input);
  const action = planPassage(context, character, pulled);
  const other = otherParty(found, character);
  checkNoContestIn(context.state, found.id);
  if (other !== null) checkConsent(context, found, character, other, pulled);
  else if (pulled) refuse('not-a-person', 'This contact leads to a place, with nobody to pull through.');
  const [traveller, subject] = pulled && other !== null ? [other, character] : [character, other];
  quoteAction(context, action);
  const contact = showTrueFace(context, found);
  const audience = audienceOf(contact);
  takeAction(context, action, audience);
  context.emit(
    passedThrough,
    { contact: contact.id, traveller, subject, place: contact.place, pulled },
    audience,
  );
  if (!contact.gate || !context.rules.has(gatesAreDoorways)) endContact(context, contact, 'passed-through');
}

class StepInput extends InContactInput {
  @Title('Arrive at')
  @OptionalField(
    characterId,
    'For a third character at a gate: the side they arrive at; by default the one they were shown, or else the one called',
  )
  to?: string;
}

/** Whether the sender knows of a gate for a third character: it was shown to them, or the sender plays one of its sides. */
const knowsGate = (context: CommandContext, gate: Contact, character: string): boolean =>
  partiesOf(gate).some((side) => controls(context, side)) ||
  gate.guests.some((guest) => guest.character === character);

/** The GM can have someone who cannot act carried through a gate, which takes no action of theirs. */
const isCarried = (context: CommandContext, character: string): boolean =>
  context.sender.role === 'gm' && !!whyUnable(context, activeCharacter(context.state, character).id);

/** Someone who is neither side of a contact walks through its gate. */
function walkThrough(context: CommandContext, gate: Contact, { character, to }: StepInput) {
  const action = isCarried(context, character) ? undefined : planPassage(context, character, false);
  const sides = partiesOf(gate);
  if (to !== undefined && !sides.includes(to))
    badField('to', 'must be one of the two who hold the gate open');
  const audience = gmAndPlayersOf(...sides, character);
  if (action) {
    quoteAction(context, action);
    takeAction(context, action, audience);
  } else context.pad(1, audience);
  const shown = gate.guests.find((guest) => guest.character === character);
  const arrival = { subject: to ?? shown?.to ?? gate.subject, place: null };
  context.emit(
    passedThrough,
    { contact: gate.id, traveller: character, ...arrival, pulled: false },
    audience,
  );
}

export const stepThrough = command({
  name: 'trump.step-through',
  summary:
    'Step through a gate; or to a place or to someone who consents or is dominated, which ends the contact',
  input: StepInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const contact = findContact(context.state, input.contact);
    const isDoorway =
      contact?.gate && context.rules.has(gatesAreDoorways) && knowsGate(context, contact, input.character);
    if (isDoorway && !partiesOf(contact).includes(input.character)) walkThrough(context, contact, input);
    else if (input.to === input.character) badField('to', 'cannot be the one who steps through');
    else passThrough(context, input, false);
  },
});

export const pullThrough = command({
  name: 'trump.pull-through',
  summary: 'Bring through someone who consents or is dominated; without a gate, this ends the contact',
  input: InContactInput,
  sender: controllerOf('character'),
  decide: (input, context) => passThrough(context, input, true),
});

class OfferInput extends InContactInput {
  @OptionalField(flag, 'false draws it back') offered?: boolean;
}

export const offerHand = command({
  name: 'trump.offer-hand',
  summary: 'Consent to the other side stepping through, or pulling you through',
  input: OfferInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character, offered = true } = input;
    const contact = contactIn(context.state, input);
    const action = planAction(context, character, { name: 'offer-hand', kind: 'free' });
    if (contact.subject === null) refuse('not-a-person', 'This contact leads to a place. Just step through.');
    takeAction(context, action, audienceOfSide(contact, character));
    context.emit(handOffered, { contact: contact.id, character, offered }, audienceOf(contact));
    tellTheCalled(context, contact, offered ? 'hand-offered' : 'hand-withdrawn');
  },
});

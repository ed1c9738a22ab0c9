import { command, flag, Needs, type Play, refuse, Takes, type World } from '@ledger/rulebook';
import { characterOf, controllerOf, controls } from '@ledger/table';
import { checkNoContestIn } from '../conflict/state.js';
import { isConscious } from '../d20/health.js';
import { askCheck } from '../d20/rolls.js';
import { houseRules } from '../house-rules.js';
import { contactId, InContactInput, RollingInput } from '../inputs.js';
import { planAction, takeAction } from '../rounds/actions.js';
import { theActor } from '../senders.js';
import { rollAudience } from '../sheets/audience.js';
import { willOf } from '../sheets/state.js';
import { trumpDistraction } from './distraction.js';
import { endContact, shutGate } from './ending.js';
import { gateTried, handOffered, modeChanged, passedThrough } from './events.js';
import { checkCanWake } from './holding.js';
import { audienceOf, type Contact, openContactWith, otherParty } from './state.js';

const inContact = { input: InContactInput, sender: controllerOf('character') };

const contactIn = (world: World, { character, contact }: { character: string; contact: string }) =>
  openContactWith(world, characterOf(world, character), contact);

/** Whoever plays both sides of a peaceful contact consents for both. An open gate lets anyone walk through. */
function checkConsent(play: Play, contact: Contact, character: string, other: string, pulled: boolean): void {
  const consents = contact.handsOffered.includes(other) || (!contact.conflict && controls(play, other));
  if (consents || contact.dominator === character || (contact.gate && !pulled)) return;
  const { name } = characterOf(play.world, other);
  refuse('no-consent', `${name} has not agreed. They must send trump.offer-hand, or be dominated.`);
}

function passThrough(play: Play, input: InContactInput, pulled: boolean): void {
  const { character } = input;
  const contact = contactIn(play.world, input);
  const name = pulled ? 'pull-through' : 'step-through';
  const action = planAction(play.world, character, { name, kind: 'full-round', provokes: true });
  const other = otherParty(contact, character);
  checkNoContestIn(play.world, contact.id);
  if (other !== null) checkConsent(play, contact, character, other, pulled);
  else if (pulled) refuse('not-a-person', `"${contact.id}" leads to a place, with nobody to pull through.`);
  const [traveller, subject] = pulled && other !== null ? [other, character] : [character, other];
  const audience = audienceOf(contact);
  takeAction(play, action, audience);
  play.emit(
    passedThrough,
    { contact: contact.id, traveller, subject, place: contact.place, pulled },
    audience,
  );
  endContact(play, contact, 'passed-through');
}

export const stepThrough = command({
  name: 'trump.step-through',
  summary: 'Step through to a place, or to someone who consents or is dominated; this ends the contact',
  ...inContact,
  decide: (input, play) => passThrough(play, input, false),
});

export const pullThrough = command({
  name: 'trump.pull-through',
  summary: 'Bring through someone who consents or is dominated; this ends the contact',
  ...inContact,
  decide: (input, play) => passThrough(play, input, true),
});

class OfferInput extends InContactInput {
  @Takes(flag, 'false draws it back') offered?: boolean;
}

export const offerHand = command({
  name: 'trump.offer-hand',
  summary: 'Consent to the other side stepping through, or pulling you through',
  input: OfferInput,
  sender: controllerOf('character'),
  decide(input, play) {
    const { character, offered = true } = input;
    const contact = contactIn(play.world, input);
    const action = planAction(play.world, character, { name: 'offer-hand', kind: 'free' });
    if (contact.subject === null)
      refuse('not-a-person', `"${contact.id}" leads to a place. Just step through.`);
    takeAction(play, action, audienceOf(contact));
    play.emit(handOffered, { contact: contact.id, character, offered }, audienceOf(contact));
  },
});

class GateInput extends RollingInput {
  @Needs(contactId, 'The contact') contact!: string;
}

export function planGate(world: World, input: Pick<GateInput, 'character' | 'contact' | 'modifiers'>) {
  const { character, modifiers = [] } = input;
  const contact = contactIn(world, input);
  const action = planAction(world, character, {
    name: 'open-gate',
    kind: 'standard',
    needs: ['basic-tricks', 'open a gate'],
  });
  const other = otherParty(contact, character);
  if (other === null || !isConscious(characterOf(world, other)))
    refuse('not-a-person', 'A gate needs someone concentrating on each side.');
  if (contact.conflict) refuse('in-conflict', 'A gate needs both sides to work together, not to fight.');
  if (contact.gate) refuse('gate-open', `The gate in "${contact.id}" is already open.`);
  checkNoContestIn(world, contact.id);
  checkCanWake(world, contact);
  return {
    action,
    contact,
    dc: houseRules.of(world).gateDc,
    modifiers: [willOf(world, character), ...trumpDistraction(world, character), ...modifiers],
  };
}

export const openGate = command({
  name: 'trump.open-gate',
  summary: 'Widen a contact into a doorway, with a Will roll (purpose "check")',
  input: GateInput,
  sender: theActor,
  decide(input, play) {
    const { character } = input;
    const { action, contact, dc, modifiers } = planGate(play.world, input);
    const check = askCheck(play, 'check');
    const audience = audienceOf(contact);
    if (contact.mode !== 'normal')
      play.emit(modeChanged, { contact: contact.id, character, mode: 'normal' }, audience);
    takeAction(play, action, audience);
    const total = check({
      character,
      modifiers,
      audience: rollAudience(action.actor, audience),
      label: 'a gate',
    });
    play.emit(gateTried, { contact: contact.id, character, dc, success: total >= dc }, audience);
  },
});

export const closeGate = command({
  name: 'trump.close-gate',
  summary: 'Let a gate close, keeping the contact',
  ...inContact,
  decide(input, play) {
    const contact = contactIn(play.world, input);
    const action = planAction(play.world, input.character, { name: 'close-gate', kind: 'free' });
    if (!contact.gate) refuse('no-gate', `There is no gate open in "${contact.id}".`);
    takeAction(play, action, audienceOf(contact));
    shutGate(play, contact);
  },
});

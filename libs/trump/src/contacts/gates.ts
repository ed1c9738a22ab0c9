import {
  activeCharacter,
  badField,
  characterId,
  characterOf,
  command,
  controllerOf,
  gmAndPlayersOf,
  type Input,
  type InputContext,
  mayReadSheet,
  refuse,
  RequiredField,
  Title,
} from '@ledger/rules';
import { checkNoContestIn } from '../conflict/state.js';
import { isConscious } from '../d20/health.js';
import { askCheck } from '../d20/rolls.js';
import { houseRules } from '../house-rules.js';
import { contactId, InContactInput, RollingInput } from '../inputs.js';
import { quoteCheck } from '../odds/chance.js';
import { planAction, quoteAction, takeAction } from '../rounds/actions.js';
import { unseenOtherSide } from '../rule-changes.js';
import { rollAudience } from '../secrecy.js';
import { willOf } from '../sheets/state.js';
import { trumpDistraction } from './distraction.js';
import { shutGate } from './ending.js';
import { gateShown, gateTried } from './events.js';
import { changeMode, showTrueFace } from './faces.js';
import { checkCanWake, checkOtherCanWake } from './holding.js';
import { audienceOf, contactIn, otherParty, partiesOf } from './state.js';

export const REFUSALS = ['no-gate'] as const;

const refuseOneSided = (): never =>
  refuse('not-a-person', 'A gate needs someone concentrating on each side.');

function refuseNoGate(): never {
  refuse('no-gate', 'There is no gate open in this contact.');
}

class GateInput extends RollingInput {
  @RequiredField(contactId, 'The contact') contact!: string;
}

export function planGate(context: InputContext, input: Input<GateInput>) {
  const { state } = context;
  const { character, modifiers = [] } = input;
  const contact = contactIn(state, input);
  const action = planAction(context, character, {
    name: 'open-gate',
    kind: 'standard',
    needs: ['basic-tricks', 'open a gate'],
  });
  const other = characterOf(state, otherParty(contact, character) ?? refuseOneSided());
  if (contact.conflict) refuse('in-conflict', 'A gate needs both sides to work together, not to fight.');
  if (contact.gate) refuse('gate-open', 'The gate is already open.');
  checkNoContestIn(state, contact.id);
  checkCanWake(state, contact, character);
  return {
    action,
    contact,
    other,
    dc: houseRules.of(state).gateDc,
    modifiers: [willOf(state, character), ...trumpDistraction(state, character), ...modifiers],
  };
}

export const openGate = command({
  name: 'trump.open-gate',
  summary: 'Widen a contact into a doorway, with a Will roll',
  input: GateInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character } = input;
    const { action, contact, other, dc, modifiers } = planGate(context, input);
    const check = askCheck(context, 'check');
    quoteAction(context, action);
    quoteCheck(context, { modifiers }, dc);
    // A refusal must not reveal a closed sheet, so against one the attempt goes ahead and fails.
    if (!isConscious(context, other) && (mayReadSheet(context, other) || !context.rules.has(unseenOtherSide)))
      refuseOneSided();
    checkOtherCanWake(context, contact, character);
    const unmasked = showTrueFace(context, contact);
    const audience = audienceOf(unmasked);
    if (contact.mode !== 'normal') changeMode(context, unmasked, character, 'normal');
    takeAction(context, action, audience);
    const seenBy = rollAudience(action.actor, audience);
    const total = check({ character, modifiers, audience: seenBy, label: 'a gate' });
    const success = total >= dc && isConscious(context, other);
    context.emit(gateTried, { contact: contact.id, character, dc, success }, audience);
  },
});

export const closeGate = command({
  name: 'trump.close-gate',
  summary: 'Let a gate close, keeping the contact',
  input: InContactInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const contact = contactIn(context.state, input);
    const action = planAction(context, input.character, { name: 'close-gate', kind: 'free' });
    if (!contact.gate) refuseNoGate();
    takeAction(context, action, audienceOf(contact));
    shutGate(context, contact);
  },
});

class ShowInput extends InContactInput {
  @Title('Show it to')
  @RequiredField(characterId, 'A third character, who stands on your side of it')
  guest!: string;
}

export const showGate = command({
  name: 'trump.show-gate',
  summary:
    'Show your open gate to a third character, whose player then knows where it leads, and may step through',
  input: ShowInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character, guest } = input;
    const contact = contactIn(context.state, input);
    const action = planAction(context, character, { name: 'show-gate', kind: 'free' });
    const to = otherParty(contact, character);
    if (!contact.gate || to === null) refuseNoGate();
    activeCharacter(context.state, guest);
    if (partiesOf(contact).includes(guest))
      badField('guest', 'must be someone other than the two who hold the gate open');
    takeAction(context, action, audienceOf(contact));
    context.emit(
      gateShown,
      { contact: contact.id, character, guest, to },
      gmAndPlayersOf(character, to, guest),
    );
  },
});

import {
  characterId,
  characterOf,
  command,
  type CommandContext,
  CommandInput,
  controllerOf,
  oneOf,
  OptionalField,
  refuse,
  RequiredField,
  type State,
} from '@ledger/rules';
import { awakeCharacter } from '../ability.js';
import { jamMaintained } from '../barriers/events.js';
import { jamsOf } from '../barriers/state.js';
import { checkNoContestIn, type Focus, FOCUSES } from '../conflict/state.js';
import { contactId, InContactInput } from '../inputs.js';
import { planAction, quoteAction, takeAction } from '../rounds/actions.js';
import { checkFocusHolds, checkTurnHasCome } from '../rounds/focus.js';
import { inEncounter } from '../rounds/state.js';
import { maintainingInBattle, quietNeedsItsKeeper, unseenOtherSide } from '../rule-changes.js';
import { focusIn } from './distraction.js';
import { focusChanged, maintainedInBattle } from './events.js';
import { changeMode } from './faces.js';
import {
  audienceOf,
  audienceOfSide,
  checkFree,
  type Contact,
  contactsOf,
  contactWith,
  findContact,
  type Mode,
  MODES,
  openContactWith,
  otherParty,
  refuseStillRinging,
  seemingParty,
  sideOf,
} from './state.js';

export const REFUSALS = [
  'gate-open',
  'in-conflict',
  'no-conflict',
  'no-contact',
  'not-a-person',
  'not-jamming',
  'still-ringing',
  'too-deep',
] as const;

/** Using a latent contact "wakes" it, or makes it active. Neither side may be busy with another contact. */
export function checkCanWake(state: State, contact: Contact, side: string): void {
  if (contact.mode === 'latent') checkFree(state, sideOf(state, contact, side), contact.id);
}

/** Checks that the other side is free. Only a conflict counts, since their peaceful contacts are secret. */
export function checkOtherCanWake(context: CommandContext, contact: Contact, character: string): void {
  const { state, rules } = context;
  const other = rules.has(unseenOtherSide)
    ? seemingParty(contact, character)
    : otherParty(contact, character);
  if (other === null) return;
  if (!rules.has(unseenOtherSide) || contactsOf(state, other).some(({ conflict }) => conflict))
    checkCanWake(state, contact, other);
}

export function wake(context: CommandContext, contact: Contact, character: string): void {
  if (contact.mode === 'latent') changeMode(context, contact, character, 'normal');
}

/** A quiet contact turns normal when its keeper no longer maintains it, and the other side does. */
export function endQuiet(context: CommandContext, contact: Contact): void {
  const other = contact.keeper && otherParty(contact, contact.keeper);
  if (contact.mode === 'quiet' && other !== null && context.rules.has(quietNeedsItsKeeper))
    changeMode(context, contact, other, 'normal');
}

export function chooseFocus(
  context: CommandContext,
  id: string,
  character: string,
  focus: Focus | undefined,
): void {
  const contact = findContact(context.state, id);
  if (contact && focus && focus !== focusIn(contact, character))
    context.emit(focusChanged, { contact: id, character, focus }, audienceOf(contact));
}

const refuseFocus = (): never =>
  refuse('no-conflict', 'There is no conflict in this contact, and so no focus to choose.');

const MODE_FEATS = {
  normal: undefined,
  quiet: ['basic-tricks', 'keep a contact quiet'],
  latent: ['expert-tricks', 'keep a contact latent'],
} as const;

function checkModeFits(state: State, contact: Contact, character: string, mode: Mode) {
  const { id, level, subject, conflict, gate } = contact;
  if (mode !== 'latent') checkCanWake(state, contact, character);
  if (mode === 'normal') return;
  if (level === 'ringing') refuseStillRinging();
  if (subject === null) refuse('not-a-person', `Only a contact with a person can be ${mode}.`);
  if (conflict) refuse('in-conflict', `A contact in conflict cannot be ${mode}.`);
  if (gate) refuse('gate-open', `A contact cannot be ${mode} while its gate is open. Close that first.`);
  checkNoContestIn(state, id);
  if (mode === 'latent' && level !== 'surface')
    refuse('too-deep', 'Only surface contact can be latent. Lower it first.');
}

function maintainJams(context: CommandContext, character: string) {
  const action = planAction(context, character, { name: 'maintain', kind: 'standard' });
  if (jamsOf(context.state, character).length === 0)
    refuse('not-jamming', `${action.actor.label} is jamming nobody. Name the contact to maintain.`);
  quoteAction(context, action);
  takeAction(context, action);
  context.emit(jamMaintained, { character });
}

class MaintainInput extends CommandInput {
  @RequiredField(characterId, 'Who concentrates') character!: string;
  @OptionalField(contactId, 'The call or contact; leave out to keep up a jam') contact?: string;
  @OptionalField(
    oneOf(MODES),
    'quiet spares the other side the distraction, latent both; unchanged by default',
  )
  mode?: Mode;
  @OptionalField(
    oneOf(FOCUSES),
    'What to attend to in a conflict, or while the call rings; unchanged by default',
  )
  focus?: Focus;
}

export const maintain = command({
  name: 'trump.maintain',
  summary: 'Keep a call, contact, gate or jam up for the round, or make a contact quiet or latent',
  input: MaintainInput,
  sender: controllerOf('character'),
  decide({ character, contact: id, mode, focus }, context) {
    if (id === undefined) {
      if (mode) refuse('no-contact', `Name the contact that is to be ${mode}.`);
      if (focus) refuse('no-contact', 'Name the call or contact that the focus is for.');
      maintainJams(context, character);
      return;
    }
    const holder = characterOf(context.state, character);
    const contact = contactWith(context.state, holder, id);
    if (contact.caller !== character) openContactWith(context.state, holder, id);
    const action = planAction(context, character, {
      name: 'maintain',
      kind: 'standard',
      needs: mode && MODE_FEATS[mode],
    });
    if (mode) checkModeFits(context.state, contact, character, mode);
    if (focus && !contact.conflict && contact.level !== 'ringing') refuseFocus();
    checkFocusHolds(context, holder, focus);
    quoteAction(context, action);
    if (mode && mode !== 'latent') checkOtherCanWake(context, contact, character);
    chooseFocus(context, id, character, focus);
    takeAction(context, action, audienceOfSide(contact, character));
    if (mode && (mode !== 'normal' || contact.mode !== 'normal'))
      changeMode(context, contact, character, mode);
    // In an encounter the keeper may still act, so the end of the round settles it. Outside one there is no such end.
    else if (contact.keeper !== character && !inEncounter(context.state)) endQuiet(context, contact);
    if (contact.conflict && context.rules.has(maintainingInBattle))
      context.emit(maintainedInBattle, { contact: id, character });
  },
});

class FocusInput extends InContactInput {
  @RequiredField(oneOf(FOCUSES), 'What to attend to') focus!: Focus;
}

export const setFocus = command({
  name: 'trump.set-focus',
  summary: 'In a conflict, attend to the Trump or to the world around you',
  input: FocusInput,
  sender: controllerOf('character'),
  retractable: true,
  decide({ character, contact: id, focus }, context) {
    const fighter = awakeCharacter(context, character);
    const contact = openContactWith(context.state, fighter, id);
    if (!contact.conflict) refuseFocus();
    if (focusIn(contact, character) === focus)
      refuse('nothing-to-change', `${fighter.label} already has ${focus} focus.`);
    checkFocusHolds(context, fighter, focus);
    checkTurnHasCome(context.state, fighter, focus);
    chooseFocus(context, id, character, focus);
  },
});

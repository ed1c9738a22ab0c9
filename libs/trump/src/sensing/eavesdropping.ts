import {
  CharacterId,
  characterOf,
  command,
  type CommandContext,
  controllerOf,
  event,
  GM_ONLY,
  gmAndPlayersOf,
  type Input,
  type InputContext,
  mayReadSheet,
  type Modifier,
  RequiredField,
  sumOf,
  z,
} from '@ledger/rules';
import { checkSeemsAwake, isHelpless } from '../ability.js';
import { changeEach } from '../by-id.js';
import { personIn } from '../cards/images.js';
import { canReach, checkReach } from '../cards/reach.js';
import { Target, targetText } from '../cards/state.js';
import { trumpDistraction } from '../contacts/distraction.js';
import {
  contacts,
  contactsOf,
  engaging,
  including,
  otherParty,
  partiesOf,
  seemingParty,
} from '../contacts/state.js';
import { askCheck, modifier } from '../d20/rolls.js';
import { cardId, RollingInput } from '../inputs.js';
import { checkPercent, rollText } from '../odds/chance.js';
import { planAction, quoteAction, takeAction } from '../rounds/actions.js';
import { spokenWords, unseenEavesdroppingPenalty } from '../rule-changes.js';
import { intelligenceOf } from '../sheets/state.js';

const VICTIM_TAKES = 20;
const NO_CONTACT = -10;
const NOTICED_FROM = 6;
const IDENTIFIED_FROM = 10;

export const eavesdropped = event({
  type: 'trump.eavesdropped',
  summary: 'A try at listening in, as the listener knows it. They then hear what is said in that contact',
  shape: z.strictObject({
    character: CharacterId,
    subject: CharacterId,
    success: z.boolean(),
    overheard: z
      .array(Target)
      .describe('On a success, whom the subject is in contact with; if nobody, surface thoughts are read'),
  }),
  text({ character, subject, success, overheard }, names) {
    const [listener, victim] = [names.character(character), names.character(subject)];
    if (!success) return `${listener} listens at the Trump of ${victim}, and hears nothing`;
    if (overheard.length === 0) return `${listener} reads the surface thoughts of ${victim}`;
    return `${listener} listens in on ${victim} and ${overheard.map((one) => targetText(one, names)).join(' and ')}`;
  },
});

export const eavesdropperStays = contacts.on(eavesdropped, (all, { character, subject, success }) => {
  const open = (success ? engaging(all, subject) : []).filter(
    (contact) => contact.level !== 'ringing' && !partiesOf(contact).includes(character),
  );
  return changeEach(all, open, ({ eavesdroppers = [] }) => ({
    eavesdroppers: including(eavesdroppers, character),
  }));
});

export const eavesdropperNoticed = event({
  type: 'trump.eavesdropper-noticed',
  summary: 'A try at listening in, as far as its victim notices it',
  shape: z.strictObject({ character: CharacterId, eavesdropper: CharacterId.nullable() }),
  text: ({ character, eavesdropper }, names) =>
    `${names.character(character)} feels ${eavesdropper === null ? 'someone' : names.character(eavesdropper)} trying to listen in`,
});

export const eavesdroppingJudged = event({
  type: 'trump.eavesdropping-judged',
  summary: 'What a try at listening in really came to; for the GM',
  shape: z.strictObject({
    character: CharacterId,
    total: z.int().describe('With the -10 for a subject who is in no contact'),
    against: z.int().describe('The total to beat'),
  }),
  minor: true,
  text: ({ character, total, against }, names) =>
    `${names.character(character)}'s eavesdropping counts ${total} against ${against}`,
});

class EavesdropInput extends RollingInput {
  @RequiredField(cardId, 'The Trump of the one to listen to') card!: string;
}

/** Whether the subject is in a contact is a secret, so the odds pass in the asker's guess. */
export function planEavesdropping(
  context: InputContext,
  { character, card, modifiers = [] }: Input<EavesdropInput>,
  isInContact: (subject: string) => boolean,
) {
  const { state } = context;
  const action = planAction(context, character, {
    name: 'eavesdrop',
    kind: 'standard',
    needs: ['expert-tricks', 'eavesdrop'],
    cards: [card],
  });
  const [subject = ''] = action.images.map((image) => personIn(state, action.actor, image, 'listen to').id);
  const noContact = modifier('no contact to listen to', isInContact(subject) ? 0 : NO_CONTACT);
  return {
    action,
    subject,
    noContact,
    modifiers: [
      { reason: 'Intelligence', value: intelligenceOf(state, character) },
      ...noContact,
      ...trumpDistraction(state, character),
      ...modifiers,
    ],
  };
}

/** Gives the odds both ways, since whether the subject is in a contact is a secret. The roll must beat `against`. */
function quoteEavesdropping(
  context: CommandContext,
  id: string,
  modifiers: readonly Modifier[],
  against: number,
) {
  const subject = characterOf(context.state, id);
  const { label } = subject;
  const roll = { modifiers };
  if (mayReadSheet(context, subject)) {
    const dc = against + 1;
    context.quote('difficulty', `more than ${against}`);
    context.quote(
      'odds',
      () =>
        `${checkPercent(roll, dc)} to succeed, ${rollText(roll)}; ${checkPercent(roll, dc - NO_CONTACT)} if ${label} is in no contact`,
    );
  } else {
    context.quote('difficulty', `more than ${VICTIM_TAKES} plus ${label}'s Intelligence modifier`);
    context.quote('odds', () => `${rollText(roll)}, and ${NO_CONTACT} more if ${label} is in no contact`);
  }
}

export const eavesdrop = command({
  name: 'trump.eavesdrop',
  summary: 'Listen in on a contact or on surface thoughts, with an Intelligence roll',
  input: EavesdropInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character } = input;
    const openContactsOf = (subject: string) =>
      contactsOf(context.state, subject).filter(({ level }) => level !== 'ringing');
    const { action, subject, noContact, modifiers } = planEavesdropping(
      context,
      input,
      (one) => openContactsOf(one).length > 0,
    );
    checkReach(context, action.images);
    checkSeemsAwake(context, { subject });
    const check = askCheck(context, 'check');
    const audience = gmAndPlayersOf(character);
    quoteAction(context, action);
    takeAction(context, action);
    // Listed on the listener's own roll, the -10 would tell them whether the subject is in a contact.
    const judgedUnseen = context.rules.has(unseenEavesdroppingPenalty);
    const unseen = judgedUnseen ? noContact : [];
    const listed = modifiers.filter((one) => !unseen.includes(one));
    const against = VICTIM_TAKES + intelligenceOf(context.state, subject);
    const known = modifiers.filter((one) => !noContact.includes(one));
    quoteEavesdropping(context, subject, known, against);
    const total = check({ character, modifiers: listed, audience, label: 'eavesdropping' }) + sumOf(unseen);
    if (judgedUnseen) context.emit(eavesdroppingJudged, { character, total, against }, GM_ONLY);
    const miss = against - total;
    const reached = canReach(context.state, character, subject) && !isHelpless(context, subject);
    const success = reached && miss < 0;
    const overheard = (success ? openContactsOf(subject) : []).map((contact) => ({
      subject: (context.rules.has(spokenWords) ? seemingParty : otherParty)(contact, subject),
      place: contact.place,
    }));
    context.emit(eavesdropped, { character, subject, success, overheard }, audience);
    // The listener gets a sealed stub either way, and so cannot tell whether they were noticed.
    if (!reached || miss < NOTICED_FROM) context.pad(1);
    else {
      const eavesdropper = miss >= IDENTIFIED_FROM ? character : null;
      context.emit(eavesdropperNoticed, { character: subject, eavesdropper }, gmAndPlayersOf(subject));
    }
  },
});

import {
  CharacterId,
  command,
  type CommandContext,
  controllerOf,
  event,
  GM_ONLY,
  gmAndPlayersOf,
  Id,
  listed,
  prose,
  RequiredField,
  z,
} from '@ledger/rules';
import { awakeCharacter, whyUnable } from '../ability.js';
import { Target, targetText } from '../cards/state.js';
import { InContactInput } from '../inputs.js';
import { type Contact, openContactWith, otherParty, seemingParty } from './state.js';

/** The speaker's, the listener's, and three about eavesdroppers. Blanks stand in for any that there is no call for. */
const EVENTS_IN_A_SPEECH = 5;

export const said = event({
  type: 'trump.said',
  summary: 'Words pass through a contact, as their speaker knows it',
  redactable: true,
  shape: z.strictObject({
    contact: Id,
    character: CharacterId,
    ...Target.shape,
    disguiseAs: CharacterId.optional().describe('Whom a caller means to pass for'),
    text: z.string(),
    note: z.string().optional().describe('The remark that it was sent with'),
  }),
  text: ({ character, disguiseAs, text, ...to }, names) =>
    `${names.character(character)} says to ${targetText(to, names)} through the Trump${
      disguiseAs === undefined ? '' : `, as ${names.character(disguiseAs)}`
    }: ${text}`,
});

const spoken = {
  speaker: CharacterId.describe('Whose face they speak with, which may be false'),
  text: z.string(),
};

export const heard = event({
  type: 'trump.heard',
  summary: 'Words pass through a contact, as the other side hears them',
  redactable: true,
  shape: z.strictObject({ contact: Id, character: CharacterId, ...spoken }),
  echoes: said,
  text: ({ speaker, character, text }, names) =>
    `${names.character(speaker)} says to ${names.character(character)} through the Trump: ${text}`,
});

const Overheard = z.strictObject({ ...Target.shape, ...spoken });

export const overheard = event({
  type: 'trump.overheard',
  summary: 'Words pass through a contact, as an eavesdropper hears them',
  redactable: true,
  shape: Overheard,
  echoes: said,
  text: ({ speaker, text, ...to }, names) =>
    `${names.character(speaker)} is overheard saying to ${targetText(to, names)}: ${text}`,
});

export const listenedIn = event({
  type: 'trump.listened-in',
  summary: 'Who overhears some words; for the GM',
  shape: z.strictObject({ contact: Id, characters: z.array(CharacterId) }),
  text: ({ characters }, names) =>
    `${listed(characters.map((id) => names.character(id)))} ${characters.length > 1 ? 'overhear' : 'overhears'} it`,
});

/** Eavesdroppers do not know of each other, so their event is shown to them by a disclosure that only the GM sees. */
function tellEavesdroppers(
  context: CommandContext,
  contact: Contact,
  words: z.infer<typeof Overheard>,
): void {
  const isListening = (id: string) => (whyUnable(context, id) ?? 'dominated') === 'dominated';
  const characters = (contact.eavesdroppers ?? []).filter(isListening);
  if (characters.length === 0) return;
  const seq = context.emit(overheard, words, GM_ONLY);
  context.emit(listenedIn, { contact: contact.id, characters }, GM_ONLY);
  context.disclose([seq], gmAndPlayersOf(...characters), GM_ONLY);
}

class SayInput extends InContactInput {
  @RequiredField(prose, 'The words') text!: string;
}

export const say = command({
  name: 'trump.say',
  summary: 'Speak through a contact. The other side and the GM hear it',
  input: SayInput,
  sender: controllerOf('character'),
  redactable: ['text'],
  decide({ character, contact: id, text, note }, context) {
    const contact = openContactWith(context.state, awakeCharacter(context, character), id);
    const { caller, face, place } = contact;
    const to = { subject: seemingParty(contact, character), place };
    const isDisguised = character === caller && face !== null;
    const disguiseAs = (isDisguised && contact.disguiseAs) || undefined;
    context.emit(said, { contact: id, character, ...to, disguiseAs, text, note }, gmAndPlayersOf(character));
    const speaker = isDisguised ? face : character;
    const listener = otherParty(contact, character);
    if (listener !== null)
      context.emit(heard, { contact: id, character: listener, speaker, text }, gmAndPlayersOf(listener));
    tellEavesdroppers(context, contact, { speaker, ...to, text });
    context.pad(EVENTS_IN_A_SPEECH - context.events.length);
  },
});

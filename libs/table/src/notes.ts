import {
  CharacterId,
  characterId,
  command,
  CommandInput,
  event,
  Id,
  OptionalField,
  prose,
  RecipientsField,
  recipientsText,
  redactableWords,
  RequiredField,
  Title,
} from '@ledger/rulebook';
import { z } from 'zod';
import { wordsAndThings } from './rule-changes.js';
import { controllerOf } from './state.js';
import { audienceOfWords, type Visibility, WordsVisibilityField } from './visibility.js';

export const noteAdded = event({
  type: 'note.added',
  summary: 'Someone writes in the ledger, speaks as a character or whispers',
  redactable: true,
  shape: z.strictObject({
    member: Id,
    text: z.string(),
    character: CharacterId.optional().describe('Whom they speak as'),
    to: z.array(Id).optional().describe('The members that it is whispered to'),
    note: z.string().optional().describe('The remark that it was sent with'),
  }),
  addedFields: {
    note: { by: redactableWords },
    character: { by: wordsAndThings },
    to: { by: wordsAndThings },
  },
  text({ member, character, to, text }, names) {
    const speaker = character === undefined ? names.member(member) : names.character(character);
    const verb = character === undefined ? 'notes' : 'says';
    return `${speaker} ${to ? `whispers to ${recipientsText(to, names)}` : verb}: ${text}`;
  },
});

class NoteInput extends CommandInput {
  @RequiredField(prose, 'What to write') text!: string;
  @Title('Whisper to')
  @RecipientsField('Only these members, the sender and the GM see it')
  to?: readonly string[];
  @Title('Speak as')
  @OptionalField(characterId, 'The character who says it')
  character?: string;
  @WordsVisibilityField visibility?: Visibility;
}

export const addNote = command({
  name: 'note.add',
  summary: 'Write a note, speak as a character, or whisper',
  input: NoteInput,
  sender: controllerOf('character'),
  retractable: true,
  redactable: ['text'],
  decide({ text, character, to, note, visibility }, context) {
    const audience = audienceOfWords(context, { visibility, to }, character);
    context.emit(noteAdded, { member: context.sender.id, text, character, to, note }, audience);
  },
});

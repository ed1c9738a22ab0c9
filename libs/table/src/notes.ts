import {
  anyPlayer,
  command,
  CommandInput,
  event,
  Id,
  RequiredField,
  oneOf,
  prose,
  redactableWords,
  OptionalField,
} from '@ledger/rulebook';
import { z } from 'zod';
import { audienceFor, VISIBILITIES, type Visibility } from './rolls.js';

export const noteAdded = event({
  type: 'note.added',
  summary: 'Someone writes in the ledger',
  shape: z.strictObject({
    member: Id,
    text: z.string(),
    note: z.string().optional().describe('The remark that it was sent with'),
  }),
  addedFields: { note: { by: redactableWords } },
  text: ({ member, text }, names) => `${names.member(member)} notes: ${text}`,
});

class NoteInput extends CommandInput {
  @RequiredField(prose, 'What to write') text!: string;
  @OptionalField(oneOf(VISIBILITIES), 'private: the sender and the GM; blind: the GM only. Public by default')
  visibility?: Visibility;
}

export const addNote = command({
  name: 'note.add',
  summary: 'Write a note',
  input: NoteInput,
  sender: anyPlayer,
  retractable: true,
  redactable: ['text'],
  decide({ text, note, visibility = 'public' }, context) {
    context.emit(
      noteAdded,
      { member: context.sender.id, text, note },
      audienceFor(visibility, context.sender),
    );
  },
});

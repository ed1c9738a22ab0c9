import {
  anyJson,
  CharacterId,
  characterId,
  command,
  CommandInput,
  CUSTOM_RECORDED,
  customType,
  event,
  Id,
  line,
  OptionalField,
  RecipientsField,
  recipientsText,
  RequiredField,
  Title,
} from '@ledger/rulebook';
import { z } from 'zod';
import { controllerOf } from './state.js';
import { audienceOfWords, type Visibility, WordsVisibilityField } from './visibility.js';

const DATA_LIMITS = { bytes: 16_384, depth: 10 };

export const customRecorded = event({
  type: CUSTOM_RECORDED,
  summary: 'Another program records an event of its own, which no rule reads',
  redactable: true,
  shape: z.strictObject({
    member: Id,
    type: z.string().describe("The program's own name for it, such as `clock.ticked`"),
    text: z.string(),
    data: z.unknown().optional().describe("The program's own JSON"),
    character: CharacterId.optional().describe('Whom it is about'),
    to: z.array(Id).optional().describe('The members that it is shown to'),
    note: z.string().optional().describe('The remark that it was sent with'),
  }),
  // Our words come first, so that the program's cannot pass for a roll or a blow.
  text({ member, type, text, character, to }, names) {
    const about = character === undefined ? '' : ` about ${names.character(character)}`;
    const shownTo = to ? ` for ${recipientsText(to, names)}` : '';
    return `${names.member(member)} records a custom event (${type})${about}${shownTo}: ${text}`;
  },
});

class CustomInput extends CommandInput {
  @RequiredField(customType, 'Your own dotted name for this kind of event') type!: string;
  // One line, since a second could be dressed up as the sentence of another event.
  @RequiredField(line(), 'What happened, for people to read') text!: string;
  @OptionalField(
    anyJson(DATA_LIMITS),
    `Any JSON, for programs to read: up to ${DATA_LIMITS.bytes} bytes, and ${DATA_LIMITS.depth} lists or objects deep`,
  )
  data?: unknown;
  @OptionalField(characterId, 'The character that it is about') character?: string;
  @Title('Show to')
  @RecipientsField('Only these members, the sender and the GM see it')
  to?: readonly string[];
  @WordsVisibilityField visibility?: Visibility;
}

export const recordCustom = command({
  name: 'custom.record',
  summary: 'Record an event of your own, such as the tick of a clock that another program keeps',
  input: CustomInput,
  sender: controllerOf('character'),
  retractable: true,
  redactable: ['text', 'data'],
  decide({ type, text, data, character, to, note, visibility }, context) {
    const audience = audienceOfWords(context, { visibility, to }, character);
    context.emit(
      customRecorded,
      { member: context.sender.id, type, text, data, character, to, note },
      audience,
    );
  },
});

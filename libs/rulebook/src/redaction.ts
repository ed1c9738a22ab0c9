import { ERASED, REDACTED } from '@ledger/witness';
import { z } from 'zod';
import { anyPlayer, type CommandDescription } from './definitions/command.js';
import { event } from './definitions/event.js';
import { CommandInput } from './input/command-input.js';
import { RequiredField } from './input/field.js';
import { seq } from './input/field-types.js';
import { Seq } from './shapes.js';

export const redacted = event({
  type: REDACTED,
  summary: 'The words of an older entry are erased for good',
  shape: z.strictObject({ entry: Seq }),
  minor: true,
  audit: 'redaction',
  text: ({ entry }) => `The words of entry ${entry} are erased for good`,
});

/** No command emits it. */
export const erased = event({
  type: ERASED,
  summary: 'It stands in place of an event whose words have been redacted',
  shape: z.strictObject({ digest: z.string().describe('The digest of the event that was here') }),
  minor: true,
  text: () => 'These words have been redacted',
});

/** Stands in for each field whose words are gone, when an erased entry is decided again. */
export const SOME_WORDS = 'Redacted';

export class RedactInput extends CommandInput {
  @RequiredField(seq(), 'The note, whisper, handout or custom event whose words to erase') entry!: number;
}

/** It is about history, so the ledger decides it. */
export const redact: CommandDescription<RedactInput> = {
  name: 'ledger.redact',
  summary:
    'Erase the words of a note, a whisper, a handout or a custom event for good. Its author or a GM may',
  audit: 'redaction',
  input: RedactInput,
  sender: anyPlayer,
  permanent: true,
};

import { z } from 'zod';
import { anyPlayer, type CommandDescription } from './definitions/command.js';
import { event } from './definitions/event.js';
import { CommandInput } from './input/command-input.js';
import { OptionalField, RequiredField } from './input/field.js';
import { flag, seq } from './input/field-types.js';
import { Id, Seq } from './shapes.js';

export const entryStarred = event({
  type: 'ledger.starred',
  summary: 'An entry gains or loses its star. This is as secret as that entry',
  shape: z.strictObject({ entry: Seq, starred: z.boolean(), member: Id }),
  minor: true,
  text: ({ entry, starred, member }, names) =>
    `${names.member(member)} ${starred ? 'stars' : 'takes the star off'} entry ${entry}`,
});

export class StarInput extends CommandInput {
  @RequiredField(seq(), 'The entry to star') entry!: number;
  @OptionalField(flag, 'false takes its star off') starred?: boolean;
}

/** The ledger decides it, since who may know of a star depends on the entry. It is no play, so undo passes over it. */
export const star: CommandDescription<StarInput> = {
  name: 'ledger.star',
  summary: 'Mark a moment for the recap and the replay',
  input: StarInput,
  sender: anyPlayer,
  permanent: true,
};

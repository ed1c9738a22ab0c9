import { z } from 'zod';
import { RecipientsField } from './campaign/recipients.js';
import { anyPlayer, type CommandDescription, theGm } from './definitions/command.js';
import { event } from './definitions/event.js';
import { CommandInput } from './input/command-input.js';
import { RequiredField, OptionalField } from './input/field.js';
import { flag, seq } from './input/field-types.js';
import { counted, listed } from './phrases.js';
import { Seq } from './shapes.js';

// These commands are about history rather than the state, so the ledger decides them, and no rule set has undo code.

const MOST_ENTRIES_NAMED = 5;

function named(entries: readonly number[]): string {
  if (entries.length === 1) return `Entry ${listed(entries)} is`;
  if (entries.length <= MOST_ENTRIES_NAMED) return `Entries ${listed(entries)} are`;
  return `${counted(entries.length, 'entry', 'entries')}, from ${entries[0] ?? ''} to ${entries.at(-1) ?? ''}, are`;
}

export const undone = event({
  type: 'ledger.undone',
  summary: 'Entries stop counting. They stay in the audit trail',
  shape: z.strictObject({ entries: z.array(Seq).min(1) }),
  minor: true,
  text: ({ entries }) => `${named(entries)} undone`,
});

export const redone = event({
  type: 'ledger.redone',
  summary: 'Undone entries count again',
  shape: z.strictObject({ entries: z.array(Seq).min(1) }),
  minor: true,
  text: ({ entries }) => `${named(entries)} restored`,
});

export class UndoInput extends CommandInput {
  @OptionalField(seq(), 'One entry to undo') entry?: number;
  @OptionalField(seq(), 'A session to undo whole') session?: number;
  @OptionalField(seq(0), 'Undo all play after this position') after?: number;
  @OptionalField(flag, 'Also undo the later entries that depend on these') cascade?: boolean;
}

export class RedoInput extends CommandInput {
  @OptionalField(seq(), 'The undo entry to reverse; the latest by default') undo?: number;
}

export class DiscloseInput extends CommandInput {
  @RequiredField(seq(), 'The entry to show') entry!: number;
  @RecipientsField('The members to show it to, unknown to the others. Everyone by default')
  to?: readonly string[];
}

export const undo: CommandDescription<UndoInput> = {
  name: 'ledger.undo',
  summary: 'Undo the latest play, or one entry, a session, or everything after a position',
  input: UndoInput,
  sender: anyPlayer,
  permanent: true,
};

export const redo: CommandDescription<RedoInput> = {
  name: 'ledger.redo',
  summary: 'Reverse the latest undo, or the one named',
  input: RedoInput,
  sender: theGm,
  permanent: true,
};

export const disclose: CommandDescription<DiscloseInput> = {
  name: 'ledger.disclose',
  summary: 'Show a sealed entry to everyone or to some members, for good',
  audit: 'disclosure',
  input: DiscloseInput,
  sender: theGm,
  permanent: true,
};

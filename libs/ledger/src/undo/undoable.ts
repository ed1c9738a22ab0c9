import type { Command, CommandDescription, WithGame, Rulebook } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';

/** Every command but undo, redo, correct and disclose, which are about history and which the ledger decides. */
export function isDecidedByRules(command: WithGame<CommandDescription>): command is WithGame<Command>;
export function isDecidedByRules(command: CommandDescription): command is Command;
export function isDecidedByRules(command: CommandDescription): boolean {
  return 'decide' in command;
}

/** Every entry can be undone, except those of members, keys, webhooks, archiving, session boundaries, disclosures and undo itself. */
export function isUndoable({ command }: Entry, rulebook: Rulebook): boolean {
  return rulebook.commands.get(command.name)?.permanent !== true;
}

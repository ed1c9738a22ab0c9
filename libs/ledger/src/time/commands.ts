import type { Command, CommandHeading, Placed, Rulebook } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';

/** Every command but undo, redo and disclose, which are about history and which the ledger decides. */
export function isDecidedByRules(command: Placed<CommandHeading>): command is Placed<Command>;
export function isDecidedByRules(command: CommandHeading): command is Command;
export function isDecidedByRules(command: CommandHeading): boolean {
  return 'decide' in command;
}

/** Play is what undo can reach: everything but members, keys, session boundaries, disclosures and undo itself. */
export function isPlay({ command }: Entry, rulebook: Rulebook): boolean {
  return rulebook.commands.get(command.name)?.permanent !== true;
}

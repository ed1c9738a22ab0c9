import { type CommandContext, Id, newId } from '@ledger/rulebook';
import { aliases } from './rule-changes.js';

// Ids are shared by the whole campaign, so one that is refused or numbered shows that something has it. What is secret
// therefore gets an id that is made up, and the one that it would have had becomes its alias.

export const Alias = Id.optional().describe('If its id is made up: the name that commands take in its place');

export const aliasAdded = { alias: { by: aliases } };

export interface Named {
  readonly id: string;
  readonly alias?: string | undefined;
}

export const answersTo = ({ id, alias }: Named, name: string): boolean => id === name || alias === name;

interface Naming {
  readonly wanted: Parameters<typeof newId>[1];
  readonly isTaken: (id: string) => boolean;
  /** For something secret: the things of its kind that its god has, from which its alias must differ. */
  readonly secretAmong?: readonly Named[] | undefined;
}

export function newName(
  context: CommandContext,
  kind: string,
  { wanted, isTaken, secretAmong }: Naming,
): Named {
  if (!secretAmong || !context.rules.has(aliases)) return { id: newId(kind, wanted, context.seq, isTaken) };
  const alias = newId(kind, wanted, context.seq, (name) => secretAmong.some((one) => answersTo(one, name)));
  let id = context.opaqueId(kind);
  while (isTaken(id)) id = context.opaqueId(kind);
  return { id, alias };
}

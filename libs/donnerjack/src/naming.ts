import { answersTo, type CommandContext, type Named, newId } from '@ledger/rulebook';
import { aliases } from './rule-changes.js';

export const aliasAdded = { alias: { by: aliases } };

interface Naming {
  readonly wanted: Parameters<typeof newId>[1];
  readonly isTaken: (id: string) => boolean;
  /** For something secret: the things of its kind that its god has, from which its alias must differ. */
  readonly secretAmong?: readonly Named[];
}

export function newName(
  context: CommandContext,
  kind: string,
  { wanted, isTaken, secretAmong }: Naming,
): Named {
  if (!secretAmong || !context.rules.has(aliases)) return { id: newId(kind, wanted, context.seq, isTaken) };
  const alias = newId(kind, wanted, context.seq, (name) => secretAmong.some((one) => answersTo(one, name)));
  return { id: context.opaqueId(kind, isTaken), alias };
}

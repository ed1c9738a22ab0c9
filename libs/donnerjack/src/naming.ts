import { answersTo, type CommandContext, type Named, newId, type State, z } from '@ledger/rules';
import { avatars } from './avatars/state.js';
import { proges } from './proges/state.js';
import { aliases, numberedNamesakes } from './rule-changes.js';

export const aliasAdded = { alias: { by: aliases } };

interface Naming {
  readonly wanted: Parameters<typeof newId>[1];
  readonly isTaken: (id: string) => boolean;
  /** Given for something secret: its god's other things of that kind, whose aliases it must not repeat. */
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

// A god may give two avatars or proges one name. The later one gets a label, such as "Wolf 2", to tell them apart.

export const Label = z
  .string()
  .describe('What it is called: its name, and a number if its god had one of that name');

export const labelAdded = { label: { by: numberedNamesakes } };

export function labelFor(state: State, aion: string, id: string, name: string): string | undefined {
  const others = [...avatars.of(state).where('aion', aion), ...proges.of(state).where('aion', aion)];
  const taken = new Set(others.filter((other) => other.id !== id).map((other) => other.name.toLowerCase()));
  if (!taken.has(name.toLowerCase())) return undefined;
  let number = 2;
  while (taken.has(`${name} ${number}`.toLowerCase())) number++;
  return `${name} ${number}`;
}

export const namesIn = ({ name, label }: { readonly name: string; readonly label?: string }) => ({
  name: label ?? name,
  givenName: name,
});

import type { Table } from '../ledger/index.js';
import { isolate } from '../wording.js';

interface Actor {
  readonly id: string;
  /** The name to show. Its aion's name goes before it if another actor has the same one. */
  readonly name: string;
  readonly aion: string;
}

/** Everyone who can act in a tick or be acted on: the aions, their avatars and their proges. */
function listActors({ cast, donnerjack, nameOf }: Table): Actor[] {
  const living = cast.filter((one) => one.donnerjack?.dead === false);
  const forms = [...(donnerjack?.avatars ?? []), ...(donnerjack?.proges ?? [])];
  const uses = new Map<string, number>();
  for (const name of [...living.map(({ name }) => name), ...forms.map(({ label }) => label)])
    uses.set(name.toLowerCase(), (uses.get(name.toLowerCase()) ?? 0) + 1);
  return living.flatMap(({ id: aion, name }) => [
    { id: aion, name, aion },
    ...forms
      .filter(({ character }) => character === aion)
      .map(({ id, label }) => ({
        id,
        name: uses.get(label.toLowerCase()) === 1 ? label : `${nameOf(aion)}’s ${isolate(label)}`,
        aion,
      })),
  ]);
}

export function actorName(table: Table, id: string): string {
  const name = listActors(table).find((actor) => actor.id === id)?.name ?? table.character(id)?.name;
  return name === undefined ? 'one that has gone' : isolate(name);
}

export const personaName = ({ donnerjack }: Table, id: string): string =>
  isolate(donnerjack?.personae.find((persona) => persona.id === id)?.name ?? 'a Persona that has gone');

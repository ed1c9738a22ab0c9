import { inOrder, type Keyed, lookup, refuse, slice, slugOf, unknown, type World } from '@ledger/rulebook';
import type { Attribute } from '../attributes.js';

const MAX_PROGES = 100;
export const MAX_EMPOWERMENTS = 100;

export interface Proge {
  readonly id: string;
  readonly name: string;
  readonly aion: string;
  readonly empowerments: readonly Attribute[];
}

export const proges = slice<Keyed<Proge>>('donnerjack.proges', {});

export const findProge = (world: World, id: string): Proge | undefined => lookup(proges.of(world), id);

export const progeOf = (world: World, id: string): Proge => findProge(world, id) ?? unknown('proge', id);

export const progesOf = (world: World, god: string): Proge[] =>
  inOrder(proges.of(world)).filter(({ aion }) => aion === god);

/** The one that a player means by an id or a name, in any letter case. */
export function meantBy<T extends Pick<Proge, 'id' | 'name'>>(
  typed: string,
  among: readonly T[],
): T | undefined {
  const lower = typed.toLowerCase();
  // A slug drops other scripts, so it could take "Кит 2" for "Спрут 2".
  const slug = /^[ -~]+$/.test(typed) ? slugOf(typed) : undefined;
  return (
    among.find(({ id }) => id === lower) ??
    among.find(({ name }) => name.toLowerCase() === lower) ??
    among.find(({ id }) => id === slug)
  );
}

export function checkRoomForProge(world: World, aion: string): void {
  if (progesOf(world, aion).length >= MAX_PROGES)
    refuse('too-many-proges', `An aion keeps at most ${MAX_PROGES} proges. Dismiss one.`);
}

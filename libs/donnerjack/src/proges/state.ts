import { answersTo, IdMap, idMapSlice, refuse, slugOf, sortedById, type State, unknown } from '@ledger/rules';
import type { Attribute } from '../attributes.js';
import type { Avatar } from '../avatars/state.js';

export const REFUSALS = ['too-many-proges'] as const;

const MAX_PROGES = 100;
export const MAX_EMPOWERMENTS = 100;

export interface Proge extends Avatar {
  readonly empowerments: readonly Attribute[];
}

export const proges = idMapSlice(
  'donnerjack.proges',
  IdMap.empty({ aion: ({ aion }: Proge) => aion, alias: ({ alias }: Proge) => alias }),
);

export const findProge = proges.find;

export const progeOf = (state: State, id: string): Proge => findProge(state, id) ?? unknown('proge', id);

export const progesOf = (state: State, god: string): Proge[] =>
  sortedById(proges.of(state).where('aion', god));

/** Finds the item that a player means by an id or a name, in any letter case. */
export function meantBy<T extends Pick<Proge, 'id' | 'alias' | 'name'>>(
  typed: string,
  among: readonly T[],
): T | undefined {
  const lower = typed.toLowerCase();
  // A slug drops other scripts, so it could take "Кит 2" for "Спрут 2".
  const slug = /^[ -~]+$/.test(typed) ? slugOf(typed) : undefined;
  return (
    among.find((one) => answersTo(one, lower)) ??
    among.find(({ name }) => name.toLowerCase() === lower) ??
    among.find(({ id }) => id === slug)
  );
}

export function checkRoomForProge(state: State, aion: string): void {
  if (progesOf(state, aion).length >= MAX_PROGES)
    refuse('too-many-proges', `An aion keeps at most ${MAX_PROGES} proges. Dismiss one.`);
}

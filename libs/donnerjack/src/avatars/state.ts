import { IdMap, idMapSlice, type Named, sortedById, type State, unknown } from '@ledger/rules';

export interface Avatar extends Named {
  /** Its label: the given name, and a number if its god has another of that name. */
  readonly name: string;
  readonly givenName: string;
  readonly aion: string;
}

export const avatars = idMapSlice(
  'donnerjack.avatars',
  IdMap.empty({ aion: ({ aion }: Avatar) => aion, alias: ({ alias }: Avatar) => alias }),
);

export const findAvatar = avatars.find;

export const avatarOf = (state: State, id: string): Avatar => findAvatar(state, id) ?? unknown('avatar', id);

export const avatarsOf = (state: State, god: string): Avatar[] =>
  sortedById(avatars.of(state).where('aion', god));

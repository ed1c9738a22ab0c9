import { inOrder, type Keyed, lookup, slice, unknown, type World } from '@ledger/rulebook';

export interface Avatar {
  readonly id: string;
  readonly name: string;
  readonly aion: string;
}

export const avatars = slice<Keyed<Avatar>>('donnerjack.avatars', {});

export const findAvatar = (world: World, id: string): Avatar | undefined => lookup(avatars.of(world), id);

export const avatarOf = (world: World, id: string): Avatar => findAvatar(world, id) ?? unknown('avatar', id);

export const avatarsOf = (world: World, god: string): Avatar[] =>
  inOrder(avatars.of(world)).filter(({ aion }) => aion === god);

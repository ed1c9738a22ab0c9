import { type Names, newId, type Play, unknown, type World } from '@ledger/rulebook';
import { findCharacter } from '@ledger/table';
import { aionOf, findAion, nameOf } from './aions/state.js';
import { findAvatar } from './avatars/state.js';
import { findProge } from './proges/state.js';
import type { Form } from './ticks/shapes.js';
import { runs } from './ticks/state.js';

/** Whatever acts in a tick. Aions, avatars and proges share one set of ids. */
export interface Actor {
  readonly id: string;
  readonly form: Form;
}

export function findActor(world: World, id: string): Actor | undefined {
  const avatar = findAvatar(world, id);
  if (avatar) return { id, form: { kind: 'avatar', aion: avatar.aion, name: avatar.name } };
  const proge = findProge(world, id);
  if (proge) return { id, form: { kind: 'proge', aion: proge.aion, name: proge.name } };
  return findAion(world, id) && { id, form: { kind: 'aion', aion: id, name: null } };
}

export function actorOf(world: World, id: string, noun = 'actor'): Actor {
  const actor = findActor(world, id);
  if (!actor && findCharacter(world, id)) aionOf(world, id);
  return actor ?? unknown(noun, id);
}

/** An algorithm keeps the id of the proge that it has yet to create. */
export function isActorId(world: World, id: string): boolean {
  return !!findActor(world, id) || runs(world).some(({ proge }) => proge?.id === id);
}

export function newActorId(
  play: Play,
  kind: 'avatar' | 'proge',
  wanted: Parameters<typeof newId>[1],
): string {
  return newId(kind, wanted, play.seq, (id) => isActorId(play.world, id) || !!findCharacter(play.world, id));
}

/** An actor in an event's sentence. */
export function who({ kind, aion, name }: Form, names: Pick<Names, 'character'>): string {
  return name === null ? names.character(aion) : `${names.character(aion)}'s ${kind} ${name}`;
}

/** An actor in a refusal. */
export const called = (world: World, form: Form): string =>
  who(form, { character: (id) => nameOf(world, id) });

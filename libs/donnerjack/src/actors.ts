import {
  type CommandContext,
  findCharacter,
  findHidden,
  KnownOnlyToGm,
  type Named,
  type Names,
  type Noun,
  type State,
  unknown,
} from '@ledger/rules';
import { aionOf, findAion, nameOf } from './aions/state.js';
import { avatarsOf, findAvatar } from './avatars/state.js';
import { newName } from './naming.js';
import { findProge, progesOf } from './proges/state.js';
import type { Form } from './ticks/shapes.js';
import { runs } from './ticks/state.js';

export const REFUSALS = ['unknown-actor'] as const;

/** Whatever acts in a tick. Aions, avatars and proges share one set of ids. */
export interface Actor {
  readonly id: string;
  readonly form: Form;
}

function anyActor(state: State, id: string): Actor | undefined {
  const avatar = findAvatar(state, id);
  if (avatar) return { id, form: { kind: 'avatar', aion: avatar.aion, name: avatar.name } };
  const proge = findProge(state, id);
  if (proge) return { id, form: { kind: 'proge', aion: proge.aion, name: proge.name } };
  return findAion(state, id) && { id, form: { kind: 'aion', aion: id, name: null } };
}

/** A hidden god does not act and cannot be acted on, and nor can its avatars and proges. */
export function findActor(state: State, id: string): Actor | undefined {
  const actor = anyActor(state, id);
  return actor && !findHidden(state, actor.form.aion) ? actor : undefined;
}

export function actorOf(state: State, id: string, noun: Noun = 'actor'): Actor {
  const actor = anyActor(state, id);
  const hidden = findHidden(state, actor?.form.aion ?? id);
  if (hidden)
    throw new KnownOnlyToGm(noun, id, `${hidden.label} is still hidden. Use character.reveal first.`);
  if (!actor && findCharacter(state, id)) aionOf(state, id);
  return actor ?? unknown(noun, id);
}

/** A running algorithm reserves the id of the proge that it has yet to create. */
export function isActorId(state: State, id: string): boolean {
  return !!findActor(state, id) || runs(state).some(({ proge }) => proge?.id === id);
}

export function newActorName(
  context: CommandContext,
  kind: 'avatar' | 'proge',
  aion: string,
  wanted: { readonly id?: string; readonly name: string },
): Named {
  const { state } = context;
  return newName(context, kind, {
    wanted,
    isTaken: (id) => isActorId(state, id) || !!findCharacter(state, id),
    secretAmong: findHidden(state, aion) && [...avatarsOf(state, aion), ...progesOf(state, aion)],
  });
}

/** Names an actor in an event's sentence. */
export function who({ kind, aion, name }: Form, names: Pick<Names, 'character'>): string {
  return name === null ? names.character(aion) : `${names.character(aion)}'s ${kind} ${name}`;
}

/** Names an actor in a refusal. */
export const called = (state: State, form: Form): string =>
  who(form, { character: (id) => nameOf(state, id) });

export function calledById(state: State, id: string | null): string {
  const actor = id === null ? undefined : anyActor(state, id);
  return actor ? called(state, actor.form) : 'one that has gone';
}

import {
  type AliasContext,
  aliasesBy,
  answeringTo,
  badField,
  findHidden,
  isRecord,
  type Keyed,
  sightOf,
  type State,
} from '@ledger/rules';
import { findActor } from './actors.js';
import { nameOf } from './aions/state.js';
import { algorithms } from './algorithms/state.js';
import { avatars } from './avatars/state.js';
import { personae } from './personae/state.js';
import { proges } from './proges/state.js';

/** The fields by which commands name things, at any depth of their input. */
const KINDS = {
  persona: 'persona',
  personae: 'persona',
  algorithm: 'algorithm',
  actor: 'actor',
  target: 'actor',
  host: 'actor',
  avatar: 'actor',
  proge: 'actor',
} as const;

type Field = keyof typeof KINDS;

/** The things whose id or alias is `name`, each with its god. */
function namedBy(state: State, field: Field, name: string): { id: string; aion: string | null }[] {
  switch (KINDS[field]) {
    case 'persona':
      return answeringTo(personae.of(state), name).map(({ id, owner }) => ({ id, aion: owner }));
    case 'algorithm':
      return answeringTo(algorithms.of(state), name).map(({ id, character }) => ({ id, aion: character }));
    case 'actor':
      return [...answeringTo(avatars.of(state), name), ...answeringTo(proges.of(state), name)];
  }
}

/** The id that a name stands for, among the things that the sender knows of. The acting `god`'s own come first. */
function idFor(
  { state, sender, characterId }: AliasContext,
  field: Field,
  name: string,
  god: unknown,
): string {
  const isActor = field === 'actor' || field === 'target';
  if (isActor && findActor(state, name)) return name;
  const isKnown = (aion: string | null) =>
    sightOf(sender).role === 'gm' || (field === 'algorithm' ? aion === god : !findHidden(state, aion ?? ''));
  const known = namedBy(state, field, name).filter(({ aion }) => isKnown(aion));
  const own = isActor ? [] : known.filter(({ aion }) => aion === god);
  const meant = own.length > 0 ? own : known;
  if (meant.some(({ id }) => id === name)) return name;
  if (meant.length > 1) {
    const whose = meant.map(
      ({ id, aion }) => `${aion === null ? 'the lost one' : `${nameOf(state, aion)}'s`} (${id})`,
    );
    badField(field, `could mean ${whose.join(' or ')}. Give the id of one`);
  }
  return meant[0]?.id ?? (isActor ? characterId(name) : name);
}

function withIds(context: AliasContext, input: Keyed<unknown>, outerGod?: unknown): Keyed<unknown> {
  const actor = typeof input.actor === 'string' ? idFor(context, 'actor', input.actor, undefined) : undefined;
  const god = (actor && findActor(context.state, actor)?.form.aion) ?? input.character ?? outerGod;
  // In a declaration these two are free text, for something new.
  const isText = (field: string) => 'action' in input && (field === 'proge' || field === 'avatar');
  const resolve = (field: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((item) => resolve(field, item));
    if (isRecord(value)) return withIds(context, value, god);
    const isReference = typeof value === 'string' && Object.hasOwn(KINDS, field) && !isText(field);
    return isReference ? idFor(context, field as Field, value, god) : value;
  };
  return Object.fromEntries(Object.entries(input).map(([field, value]) => [field, resolve(field, value)]));
}

export const donnerjackAliases = aliasesBy((input, context) => withIds(context, input));

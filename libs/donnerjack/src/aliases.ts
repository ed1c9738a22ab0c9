import {
  badField,
  type CommandContext,
  type Definition,
  isRecord,
  sightOf,
  type State,
  THE_PUBLIC,
} from '@ledger/rulebook';
import { findHidden, tableRules } from '@ledger/table';
import { findActor } from './actors.js';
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

/** The things that have a name as their id or their alias, each with its god. */
function namedBy(state: State, field: Field, name: string): { id: string; aion: string | null }[] {
  const among = <T>(all: { get(id: string): T | undefined; where(index: 'alias', key: string): T[] }) =>
    [all.get(name), ...all.where('alias', name)].filter((one) => one !== undefined);
  switch (KINDS[field]) {
    case 'persona':
      return among(personae.of(state)).map(({ id, owner }) => ({ id, aion: owner }));
    case 'algorithm':
      return among(algorithms.of(state)).map(({ id, character }) => ({ id, aion: character }));
    case 'actor':
      return [...among(avatars.of(state)), ...among(proges.of(state))];
  }
}

/** The id that a name stands for, among what the sender may know of. The things of the `god` who acts come first. */
function idFor({ state, sender }: CommandContext, field: Field, name: string, god: unknown): string {
  const isActor = field === 'actor' || field === 'target';
  if (isActor && findActor(state, name)) return name;
  const isKnown = (aion: string | null) =>
    sightOf(sender).role === 'gm' || (field === 'algorithm' ? aion === god : !findHidden(state, aion ?? ''));
  const known = namedBy(state, field, name).filter(({ aion }) => isKnown(aion));
  const own = isActor ? [] : known.filter(({ aion }) => aion === god);
  const ids = (own.length > 0 ? own : known).map(({ id }) => id);
  if (ids.includes(name)) return name;
  if (ids.length > 1) badField(field, `could mean ${ids.join(' or ')}. Give the id of one`);
  // Of a god's own aliases only the public one will do, since the command is recorded as it was typed.
  return ids[0] ?? (isActor ? tableRules.aliasesFor(state, THE_PUBLIC)?.(name) : undefined) ?? name;
}

function withIds(
  context: CommandContext,
  input: Readonly<Record<string, unknown>>,
  outerGod?: unknown,
): object {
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

/** Lets a command take aliases, so that its rule deals only in ids. */
export function takingAliases(definition: Definition): Definition {
  if (definition.defines !== 'command') return definition;
  const resolved = (input: object, context: CommandContext) => withIds(context, { ...input });
  return {
    ...definition,
    sender: {
      ...definition.sender,
      check: (input, context) => definition.sender.check?.(resolved(input, context), context),
    },
    decide: (input, context) => definition.decide(resolved(input, context), context),
  };
}

import { z } from 'zod';
import { CONFIGURE } from '../campaign/lifecycle.js';
import type { CommandDescription } from '../definitions/command.js';
import type { EventType } from '../definitions/event.js';
import { type Definition, pathOf, type RuleSet, type WithGame } from '../definitions/rule-set.js';
import { fieldsOf, schemaOf } from '../input/field.js';
import { listed } from '../phrases.js';
import { REFERS_TO } from '../shapes.js';
import { gameOf } from './outside-games.js';

/** What a rule set may refer to, its own definitions included. */
interface Known {
  /** Those that a game may react to. */
  readonly commands: ReadonlySet<string>;
  readonly events: ReadonlyMap<string, EventType>;
  /** The paths that a field may refer to. */
  readonly collections: readonly string[];
}

const WORDS = '[a-z][a-z0-9]*(-[a-z0-9]+)*';

/** Slices that no event defines. */
const UNLISTED_SLICES = ['known', 'unread'];

/** What a projection's list puts beside each row. */
const ROW_FIELDS = ['entry', 'seq'];

/** What the server takes from the query of a view, or of a list. */
const QUERY_FIELDS = ['access_token', 'after', 'as', 'at', 'format', 'limit', 'only'];

// The server must be able to end a key, and a GM to stop playing an outside game, whatever that game does. And a redaction
// could not reach a copy that the game had made of someone's words. So no such game has a say in any of these.

/** Whether a command is about keys, webhooks, copies or seeds, and no part of play. */
export const isServersOwn = ({ internal, permanent }: CommandDescription): boolean =>
  Boolean(internal && permanent);

/** Whether an outside game's reactions and policies may add to a command. */
export const isOpenToOutside = (command: CommandDescription): boolean =>
  !isServersOwn(command) && !command.redactable && command.name !== CONFIGURE;

const SERVERS_OWN_EVENT = /^(member|webhook|fork|ledger|campaign)\./;

/** The names that a definition takes for itself, in the state, in the API or in the ledger. */
function namesOf(definition: Definition): string[] {
  const slices = 'initialState' in definition ? Object.keys(definition.initialState ?? {}) : [];
  if (definition.defines === 'command') return [definition.name];
  return definition.defines === 'event' ? [definition.type, ...slices] : slices;
}

function referencesIn(schema: unknown): string[] {
  if (typeof schema !== 'object' || schema === null) return [];
  return Object.entries(schema).flatMap(([key, inner]) =>
    key === REFERS_TO ? String(inner) : referencesIn(inner),
  );
}

/** Each call of `slice` makes one initial state, which all its events share. */
function* slicesNamedTwice({ definitions }: RuleSet): Generator<string> {
  const initial = new Set(definitions.map((one) => ('initialState' in one ? one.initialState : undefined)));
  const names = [...initial].flatMap((state) => Object.keys(state ?? {}));
  for (const name of names.filter((one, index) => names.indexOf(one) < index))
    yield `Two slices are called "${name}".`;
}

function* faultsOf(
  definition: Definition,
  { name }: RuleSet,
  { commands, events, collections }: Known,
): Generator<string> {
  for (const own of namesOf(definition)) {
    const isSlice = 'initialState' in definition && own in (definition.initialState ?? {});
    if (!(isSlice && own === name) && !new RegExp(`^${name}(\\.${WORDS})+$`).test(own))
      yield `The name "${own}" must be "${name}." and then lower-case words, with hyphens between.`;
  }
  if ('path' in definition && !new RegExp(`^${WORDS}$`).test(definition.path))
    yield `The path "${definition.path}" must be lower-case words, with hyphens between. It is served under /${name}/.`;
  if ('query' in definition && definition.query)
    for (const field of QUERY_FIELDS.filter((one) => definition.query && fieldsOf(definition.query).has(one)))
      yield `The query of ${definition.path} cannot have a field called "${field}", which the server reads itself.`;
  if ('shape' in definition && !(definition.shape instanceof z.ZodType))
    yield `The shape of a ${definition.defines} must be made with z, as in z.strictObject({ … }).`;
  const follows = (types: readonly { readonly type: string }[]) =>
    types
      .filter(({ type }) => !events.has(type))
      .map(({ type }) => `It follows the event "${type}", which is among no rule set's definitions.`);
  const actsOn = (types: readonly { readonly type: string }[]) => [
    ...follows(types),
    ...types
      .filter(({ type }) => SERVERS_OWN_EVENT.test(type) || events.get(type)?.redactable)
      .map(
        ({ type }) =>
          `No slice or policy may follow ${type}, which is the server's own or can be erased. A projection may.`,
      ),
  ];

  if (definition.defines === 'listener') yield* actsOn([definition]);
  else if (definition.defines === 'policy') yield* actsOn(definition.follows);
  else if (definition.defines === 'revelation') yield* follows([definition]);
  else if (definition.defines === 'account') {
    yield* follows(definition.events);
    if (!new RegExp(`^${WORDS}$`).test(definition.name))
      yield `The account "${definition.name}" must be lower-case words, with hyphens between. The server puts "${name}." before it.`;
  } else if (definition.defines === 'collection') yield* follows(definition.endings ?? []);
  else if (definition.defines === 'reaction' && !commands.has(definition.to))
    yield `It reacts to "${definition.to}", which is no command that a game may add to.`;
  else if (definition.defines === 'settings' && definition.ruleSet !== name)
    yield `Its settings must be under its own name, "${name}".`;
  else if (definition.defines === 'command') {
    if (definition.internal || !['gm', 'player'].includes(definition.sender.role))
      yield `${definition.name} must be for the GM or for players to send.`;
    for (const path of referencesIn(schemaOf(definition.input)).filter((one) => !collections.includes(one)))
      yield `${definition.name} takes an id in "${path}", which is no collection. Give the whole path, as in "${name}/PATH".`;
  } else if (definition.defines === 'projection') {
    const { path, shape, sums = [] } = definition;
    if (ROW_FIELDS.some((field) => field in shape.shape))
      yield `The rows of ${path} get ${listed(ROW_FIELDS)} from the server, and cannot have their own.`;
    if (
      sums.some(
        (field) => !(shape.shape[field] instanceof z.ZodNumber && shape.shape[field].format?.includes('int')),
      )
    )
      yield `The sums of ${path} must be fields of its shape that are z.int().`;
  }
}

/** Keeps an outside rule set to its own name, so that it can clash with no other. It throws an error for the author. */
export function checkNames(
  ruleSet: RuleSet,
  ruleSets: readonly RuleSet[],
  all: readonly WithGame<Definition>[],
): void {
  const { name, totals = [], definitions } = ruleSet;
  const others = ruleSets.filter((other) => other !== ruleSet);
  const taken = [
    ...others.map((other) => other.name),
    ...all
      .filter(({ game }) => !game)
      .flatMap(namesOf)
      .map(gameOf),
    ...UNLISTED_SLICES,
  ];
  const total = totals.find((key) => key === 'rolls' || others.some((other) => other.totals?.includes(key)));
  const known = {
    collections: ['members', ...all.flatMap((one) => (one.defines === 'collection' ? pathOf(one) : []))],
    commands: new Set(
      all.flatMap((one) => (one.defines === 'command' && isOpenToOutside(one) ? one.name : [])),
    ),
    events: new Map(all.filter((one) => one.defines === 'event').map((event) => [event.type, event])),
  };
  const faults = [
    ...(taken.includes(name) ? [`The name "${name}" is taken on this server. Choose another.`] : []),
    ...(total === undefined ? [] : [`The total "${total}" is taken on this server. Choose another.`]),
    ...slicesNamedTwice(ruleSet),
    ...definitions.flatMap((definition) => [...faultsOf(definition, ruleSet, known)]),
  ];
  if (faults.length > 0)
    throw new Error(`Cannot use the rule set ${name}. ${[...new Set(faults)].join(' ')}`);
}

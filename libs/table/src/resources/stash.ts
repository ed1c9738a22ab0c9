import {
  aside,
  CharacterId,
  type CommandContext,
  type Keyed,
  listed,
  lookup,
  put,
  Reason,
  refuse,
  slice,
  type State,
  view,
  without,
} from '@ledger/rulebook';
import { z } from 'zod';
import { PARTY } from '../party.js';
import { wordsAndThings } from '../rule-changes.js';
import { byKey, chooseKey, namesIn } from '../sheets/keys.js';
import { findCharacter, Resource } from '../state.js';
import { MAX_AMOUNT, MAX_RESOURCES } from './limits.js';

/** What the party counts in common, such as gold. Everyone can see it. */
export const stash = slice<Keyed<Resource>>('table.stash', {});

/** A table may have made a character to pose as its stash, and that one keeps the id until it retires. */
export const isStash = (
  { state, rules }: Pick<CommandContext, 'state' | 'rules'>,
  id: string | undefined,
): boolean => id === PARTY && findCharacter(state, PARTY)?.retired !== false && rules.has(wordsAndThings);

export const isStashInUse = (state: State): boolean => Object.keys(stash.of(state)).length > 0;

const amounted = {
  resource: z.string().describe('Its key in the stash'),
  name: z.string(),
  amount: z.int(),
  reason: Reason,
};

function add(all: Keyed<Resource>, resource: string, name: string, amount: number): Keyed<Resource> {
  const current = (lookup(all, resource)?.current ?? 0) + amount;
  return current === 0
    ? without(all, resource)
    : put(all, resource, { name, current, max: null, refills: null });
}

export const stashGained = stash.event({
  type: 'stash.gained',
  summary: "The party's stash gains some of a resource",
  shape: z.strictObject({
    ...amounted,
    from: CharacterId.optional().describe('Who put it in, if it was not found'),
  }),
  text: ({ from, amount, name, reason }, names) =>
    `${
      from === undefined
        ? `The stash gains ${amount} ${name}`
        : `${names.character(from)} puts ${amount} ${name} into the stash`
    }${aside(reason)}`,
  evolve: (all, { resource, name, amount }) => add(all, resource, name, amount),
});

export const stashSpent = stash.event({
  type: 'stash.spent',
  summary: "Some of a resource leaves the party's stash",
  shape: z.strictObject({
    ...amounted,
    to: z.array(CharacterId).optional().describe('Who take it, in equal shares, if it is not used up'),
  }),
  text({ to = [], amount, name, reason }, names) {
    const takers = listed(to.map((id) => names.character(id)));
    if (to.length > 1)
      return `${takers} take ${amount / to.length} ${name} each from the stash${aside(reason)}`;
    return `${to.length > 0 ? `${takers} takes` : 'The party spends'} ${amount} ${name} from the stash${aside(reason)}`;
  },
  evolve: (all, { resource, name, amount }) => add(all, resource, name, -amount),
});

/** A resource of which the stash has at least this much. */
export function stashed(context: CommandContext, typed: string, amount = 1) {
  const all = stash.of(context.state);
  const resource = chooseKey(context, all, typed);
  const { name, current } =
    lookup(all, resource) ??
    refuse('unknown-resource', `The stash has no ${typed}. It counts ${namesIn(all) || 'nothing yet'}.`);
  if (amount > current) refuse('not-enough', `The stash has ${current} ${name}, and this takes ${amount}.`);
  return { resource, name, current };
}

/** A resource, perhaps a new one, of which the stash can take at least this much more. */
export function roomInStash(context: CommandContext, typed: string, amount = 1) {
  const all = stash.of(context.state);
  const resource = chooseKey(context, all, typed);
  const { name, current } = lookup(all, resource) ?? { name: typed, current: 0 };
  if (current === 0 && Object.keys(all).length >= MAX_RESOURCES)
    refuse('too-many-resources', `The stash has ${MAX_RESOURCES} resources. Take one out first.`);
  if (current + amount > MAX_AMOUNT)
    refuse('too-much', `The stash cannot hold more than ${MAX_AMOUNT} ${name}.`);
  return { resource, name, room: MAX_AMOUNT - current };
}

export const stashView = view({
  path: 'stash',
  summary: `The resources in the party's stash. Its items are those whose holder is "${PARTY}"`,
  shape: z.strictObject({ resources: z.record(z.string(), Resource) }).meta({ id: 'Stash' }),
  show: ({ state }) => ({ resources: Object.fromEntries(byKey(stash.of(state))) }),
});

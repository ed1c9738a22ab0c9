import { aside, change, CharacterId, lookup, put, signed, without } from '@ledger/rulebook';
import { z } from 'zod';
import { reasoned } from '../characters/events.js';
import { blindGifts, sharedGains } from '../rule-changes.js';
import { changeCharacter, Resource, table, type TableState } from '../state.js';
import { stashGained, stashSpent } from './stash.js';

const named = { ...reasoned, resource: z.string().describe('Its key on the sheet'), name: z.string() };

const Change = z.strictObject({ ...named, amount: z.int() });

function add(state: TableState, { character, resource, name, amount }: z.infer<typeof Change>): TableState {
  return changeCharacter(state, character, ({ resources }) => ({
    resources: lookup(resources, resource)
      ? change(resources, resource, ({ current }) => ({ current: current + amount }))
      : put(resources, resource, { name, current: amount, max: null, refills: null }),
  }));
}

const take = (state: TableState, data: z.infer<typeof Change>) =>
  add(state, { ...data, amount: -data.amount });

const REFILL_TEXTS = {
  'short-rest': 'refilled by a short rest',
  'long-rest': 'refilled by a long rest',
  'long-rest-half': 'half refilled by a long rest',
};

export const resourceSet = table.event({
  type: 'resource.set',
  summary: 'A resource is put on a sheet, or its terms change. The amount is given as a change',
  shape: z.strictObject({
    ...named,
    change: z.int(),
    max: Resource.shape.max,
    refills: Resource.shape.refills,
  }),
  minor: true,
  text: ({ character, name, change, max, refills, reason }, names) =>
    `${names.character(character)}'s sheet counts ${name}${[
      change === 0 ? '' : `, ${signed(change)}`,
      max === null ? '' : `, at most ${max}`,
      refills === null ? '' : `, ${REFILL_TEXTS[refills]}`,
    ].join('')}${aside(reason)}`,
  evolve: (state, { character, resource, name, change, max, refills }) =>
    changeCharacter(state, character, ({ resources }) => {
      const current = (lookup(resources, resource)?.current ?? 0) + change;
      return { resources: put(resources, resource, { name, current, max, refills }) };
    }),
});

export const resourceRemoved = table.event({
  type: 'resource.removed',
  summary: 'A resource is taken off a sheet, with whatever was left of it',
  shape: z.strictObject(named),
  minor: true,
  text: ({ character, name, reason }, names) =>
    `${names.character(character)}'s sheet no longer counts ${name}${aside(reason)}`,
  evolve: (state, { character, resource }) =>
    changeCharacter(state, character, ({ resources }) => ({ resources: without(resources, resource) })),
});

export const resourceSpent = table.event({
  type: 'resource.spent',
  summary: 'A character uses up some of a resource',
  shape: Change,
  text: ({ character, name, amount, reason }, names) =>
    `${names.character(character)} spends ${amount} ${name}${aside(reason)}`,
  evolve: take,
});

export const resourceGained = table.event({
  type: 'resource.gained',
  summary: 'A character gains some of a resource, which may be new. The amount is what was really gained',
  shape: Change.extend({ shareOf: z.int().optional().describe('The whole amount, if it was split') }),
  addedFields: { shareOf: { by: sharedGains } },
  text: ({ character, name, amount, shareOf, reason }, names) =>
    `${names.character(character)} gains ${amount} ${name}${shareOf ? `, a share of ${shareOf}` : ''}${aside(reason)}`,
  evolve: add,
});

export const resourceGiven = table.event({
  type: 'resource.given',
  summary: "The giver's side of a gift. Each side is as secret as its own sheet",
  shape: Change.extend({ to: CharacterId }),
  text: ({ character, to, name, amount, reason }, names) =>
    `${names.character(character)} gives ${amount} ${name} to ${names.character(to)}${aside(reason)}`,
  evolve: take,
});

export const resourceReceived = table.event({
  type: 'resource.received',
  summary: "The receiver's side of a gift",
  audit: 'gain',
  shape: Change.extend({
    from: CharacterId,
    surplus: z.int().optional().describe('What was given beyond the amount, for which the sheet had no room'),
  }),
  addedFields: { surplus: { by: blindGifts } },
  text: ({ character, from, name, amount, surplus, reason }, names) =>
    `${names.character(character)} receives ${amount} ${name} from ${names.character(from)}${
      surplus ? `, and has no room for ${surplus} more` : ''
    }${aside(reason)}`,
  evolve: (state, data) => (data.amount === 0 ? state : add(state, data)),
});

export const resourceStashed = table.event({
  type: 'resource.stashed',
  summary: "A sheet's side of putting something into the stash",
  shape: Change,
  echoes: stashGained,
  text: ({ character, name, amount }, names) => `${names.character(character)} parts with ${amount} ${name}`,
  evolve: take,
});

export const resourceUnstashed = table.event({
  type: 'resource.unstashed',
  summary: "A sheet's side of taking something from the stash",
  shape: Change,
  echoes: stashSpent,
  text: ({ character, name, amount }, names) =>
    `${names.character(character)} gets ${amount} ${name} from the stash`,
  evolve: add,
});

import {
  aside,
  capitalised,
  CharacterId,
  Id,
  listed,
  Reason,
  recipientsText,
  revelation,
} from '@ledger/rulebook';
import { z } from 'zod';
import { Holder, holderText, PARTY } from '../party.js';
import { inventory, type ItemsState, type Origin, sighted, withItem, withTruths } from './state.js';

const named = { item: Id, name: z.string() };
const described = {
  ...named,
  description: z.string().optional(),
  describedBy: Id.optional().describe('The player who last renamed or described it'),
};
const placed = { ...described, holder: Holder, quantity: z.int() };

/** Defines an event whose number the state keeps, for a provenance or a truth. */
const itemEvent: typeof inventory.event = (definition) =>
  inventory.event({ ...definition, neverDisclosedByRules: true });

const Secret = z.literal(true).optional().describe('There if the table does not know of it');

export const some = ({ name, quantity }: { readonly name: string; readonly quantity: number }): string =>
  quantity === 1 ? name : `${quantity} × ${name}`;

const withDescription = (description: string | undefined) => (description ? `: ${description}` : '');
const secretly = (secret: true | undefined) => (secret ? 'secretly ' : '');

function withOrigin(own: ItemsState, id: string, alias: string | undefined, origin: Omit<Origin, 'told'>) {
  return withItem(
    { ...own, origins: own.origins.set(id, { ...origin, told: [] }) },
    { id, alias, origin: id },
  );
}

export const itemCreated = itemEvent({
  type: 'item.created',
  summary: 'An item enters the story',
  shape: z.strictObject({
    ...placed,
    alias: Id.optional(),
    notedBy: Id.optional().describe('The player who noted it down, if it is not from the GM'),
    secret: Secret,
  }),
  text({ holder, notedBy, secret, description, ...item }, names) {
    const has = `${holder === PARTY ? 'The stash' : names.character(holder)} ${secretly(secret)}has ${some(item)}`;
    return `${has}${aside(notedBy && `noted by ${names.member(notedBy)}`)}${withDescription(description)}`;
  },
  evolve(own, { item, alias, notedBy, secret: _secret, ...shown }, event, state) {
    const isUnique = notedBy === undefined && shown.quantity === 1;
    return sighted(
      withOrigin(own, item, alias, { notedBy, isGear: notedBy !== undefined, isUnique }),
      item,
      shown,
      event,
      state,
    );
  },
});

export const itemsImported = itemEvent({
  type: 'item.imported',
  summary: 'An imported character comes with their gear',
  shape: z.strictObject({
    character: CharacterId,
    items: z.array(z.strictObject({ ...named, quantity: z.int() })),
  }),
  minor: true,
  text: ({ character, items }, names) => `${names.character(character)} brings ${listed(items.map(some))}`,
  evolve: (own, { character: holder, items }, event, state) =>
    items.reduce(
      (all, { item, ...shown }) =>
        sighted(
          withOrigin(all, item, undefined, { isGear: true, isUnique: false }),
          item,
          { ...shown, holder },
          event,
          state,
        ),
      own,
    ),
});

export const truthsSet = itemEvent({
  type: 'item.truths-set',
  summary: 'What some items really are; for the GM',
  shape: z.strictObject({ truths: z.array(z.strictObject({ ...named, truth: z.string().nullable() })) }),
  minor: true,
  text: ({ truths }) =>
    truths
      .map(({ name, truth }) => (truth === null ? `${name} hides nothing` : `The truth of ${name}: ${truth}`))
      .join('. '),
  evolve: (own, { truths }, { seq }) =>
    withTruths(own, Object.fromEntries(truths.map(({ item, truth }) => [item, truth])), seq),
});

export const itemGiven = itemEvent({
  type: 'item.given',
  summary: 'An item, or some of it, changes hands',
  shape: z.strictObject({
    ...described,
    from: Holder.optional().describe('Left out for a hidden NPC'),
    to: Holder,
    quantity: z.int(),
    into: Id.optional().describe('The item that they join or become, unless the item itself moves'),
    by: Id.optional().describe("The player who takes it from the stash for someone else's character"),
    secret: Secret,
    unnoticed: z.literal(true).optional().describe('There if the one who had it does not know'),
    reason: Reason,
  }),
  text({ from, to, by, secret, unnoticed, reason, ...item }, names) {
    const [what, how] = [some(item), secretly(secret)];
    const taker = capitalised(holderText(to, names));
    if (from === undefined) return `${taker} ${how}comes by ${what}${aside(reason)}`;
    const giver = holderText(from, names);
    if (by !== undefined)
      return `${names.member(by)} ${how}gives ${what} from the stash to ${names.character(to)}${aside(reason)}`;
    if (unnoticed || from === PARTY) return `${taker} ${how}takes ${what} from ${giver}${aside(reason)}`;
    if (to === PARTY) return `${giver} ${how}puts ${what} into the stash${aside(reason)}`;
    return `${giver} ${how}gives ${what} to ${names.character(to)}${aside(reason)}`;
  },
  evolve(own, { item, into, name, description, describedBy, from, to: holder, quantity }, event, state) {
    const arrival = { name, description, describedBy, holder, quantity, from };
    const source = own.items.get(item);
    if (into === undefined || !source) return sighted(own, item, arrival, event, state);
    const less = sighted(own, item, { change: -quantity }, event, state);
    if (own.items.has(into)) return sighted(less, into, { change: quantity }, event, state);
    const split = withItem(less, { id: into, origin: source.origin });
    return sighted(split, into, { ...arrival, partOf: [item, source.sightings] }, event, state);
  },
});

export const itemUsed = itemEvent({
  type: 'item.used',
  summary: 'Some of an item is used up',
  shape: z.strictObject({ ...named, holder: Holder, quantity: z.int(), reason: Reason }),
  text: ({ holder, reason, ...item }, names) =>
    `${holder === PARTY ? 'The party' : names.character(holder)} uses up ${some(item)}${aside(reason)}`,
  evolve: (own, { item, quantity }, event, state) => sighted(own, item, { change: -quantity }, event, state),
});

export const itemGained = itemEvent({
  type: 'item.gained',
  summary: 'There comes to be more of an item',
  shape: z.strictObject({ ...named, holder: Holder, quantity: z.int(), reason: Reason }),
  text: ({ holder, name, quantity, reason }, names) =>
    `${capitalised(holderText(holder, names))} gains ${quantity} × ${name}${aside(reason)}`,
  evolve: (own, { item, quantity }, event, state) => sighted(own, item, { change: quantity }, event, state),
});

export const itemMissed = itemEvent({
  type: 'item.missed',
  summary: 'Some members, or everyone, learn that a holder has lost an item or some of it, and not to whom',
  shape: z.strictObject({
    ...named,
    holder: Holder,
    left: z.int().describe('How many that holder still has'),
  }),
  text: ({ name, holder, left }, names) =>
    `${capitalised(holderText(holder, names))} turns out to ${left > 0 ? `have only ${left} × ${name}` : `be missing ${name}`}`,
  evolve: (own, { item, holder, left }, event, state) =>
    sighted(own, item, { found: { holder, quantity: left } }, event, state),
});

export const itemDestroyed = itemEvent({
  type: 'item.destroyed',
  summary: 'An item comes to an end',
  shape: z.strictObject({ ...named, holder: Holder, reason: Reason }),
  text: ({ name, holder, reason }, names) =>
    `${capitalised(holderText(holder, names))}'s ${name} is destroyed${aside(reason)}`,
  evolve: (own, { item }, event, state) => sighted(own, item, { quantity: 0 }, event, state),
});

export const itemAmended = itemEvent({
  type: 'item.amended',
  summary: 'An item gets another name or description',
  shape: z.strictObject({ ...described, was: z.string().describe('The name that it had') }),
  text: ({ was, name, description, describedBy }, names) =>
    `${was} is ${was === name ? 'described anew' : `now called ${name}`}${aside(
      describedBy && `by ${names.member(describedBy)}`,
    )}${withDescription(description)}`,
  evolve: (own, { item, was: _was, ...appearance }, event, state) =>
    sighted(own, item, appearance, event, state),
});

export const itemRevealed = itemEvent({
  type: 'item.revealed',
  summary: 'Everyone learns where an item is and how many there are, but not how it got there',
  shape: z.strictObject({ ...placed, holder: Holder.optional().describe('Left out if it is gone') }),
  text: ({ holder, description, ...item }, names) =>
    holder === undefined
      ? `${item.name} turns out to be gone`
      : `${capitalised(holderText(holder, names))} turns out to have ${some(item)}${withDescription(description)}`,
  evolve: (own, { item, holder, quantity, ...appearance }, event, state) =>
    sighted(
      own,
      item,
      holder === undefined ? { quantity } : { ...appearance, holder, quantity },
      event,
      state,
    ),
});

export const itemIdentified = itemEvent({
  type: 'item.identified',
  summary: 'Some members, or everyone, learn what an item really is',
  shape: z.strictObject({ ...named, truth: z.string().nullable(), to: z.array(Id).optional() }),
  text: ({ name, truth, to }, names) =>
    `${capitalised(recipientsText(to, names))} ${to && to.length > 1 ? 'learn' : 'learns'} ${
      truth === null ? `that ${name} is just what it seems` : `the truth of ${name}: ${truth}`
    }`,
  evolve: (own, { item, truth: text }, { seq, audience }) => ({
    ...own,
    origins: own.origins.change(own.items.get(item)?.origin ?? '', ({ told }) => ({
      told: [...told, { text, seq, audience }],
    })),
  }),
});

export const truthKnown = revelation(itemIdentified, { text: ({ name }) => `the truth of ${name}` });

export const lossKnown = revelation(itemMissed, { text: ({ name }) => `that ${name} is missing` });

export const whereaboutsKnown = revelation(itemRevealed, { text: ({ name }) => `what became of ${name}` });

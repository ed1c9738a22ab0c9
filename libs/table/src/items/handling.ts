import {
  type Audience,
  characterId,
  type ChoiceContext,
  type Choices,
  type CommandContext,
  CommandInput,
  EVERYONE,
  forbid,
  idIn,
  isolate,
  refuse,
  refuseInSecret,
  RequiredField,
  unknown,
  whole,
  withChoices,
} from '@ledger/rulebook';
import { charactersInPlay } from '../characters/choices.js';
import { holderText, PARTY, THE_STASH } from '../party.js';
import { MAX_AMOUNT } from '../resources/limits.js';
import { anyCharacter, controls, findHidden } from '../state.js';
import { some } from './events.js';
import { asSenderKnows, isInTheOpen, lastSeen } from './knowledge.js';
import { findItem, inventory, type Item, type Whereabouts } from './state.js';

export const REFUSALS = ['item-gone', 'item-missing', 'not-your-item'] as const;

export const quantity = whole(1, MAX_AMOUNT);

const asViewerKnows = (context: ChoiceContext, item: Item) =>
  lastSeen(context.state, item, ({ audience, seq }) => context.sees(audience, seq));

/** Nobody is offered as the receiver of what they have already. */
export const holderId = withChoices(characterId, (context, input, field) => {
  const item =
    field === 'to' && typeof input.item === 'string' ? findItem(context.state, input.item) : undefined;
  const holder = item && asViewerKnows(context, item)?.holder;
  return [...charactersInPlay(context, input, field), THE_STASH].filter(({ value }) => value !== holder);
});

const mayHandle = (context: Pick<CommandContext, 'state' | 'sender'>, holder: string) =>
  holder === PARTY || controls(context, holder);

const itemChoices: Choices = (context) =>
  inventory
    .of(context.state)
    .items.values()
    .flatMap((item) => {
      const seen = asViewerKnows(context, item);
      if (!seen?.quantity || !mayHandle(context, seen.holder)) return [];
      return { value: item.id, label: `${isolate(some(seen))} (${holderText(seen.holder, context.names)})` };
    });

export class ItemInput extends CommandInput {
  @RequiredField(withChoices(idIn('items'), itemChoices), 'The item') item!: string;
}

/** An item, with what the sender takes it to be. Open refusals and quotes go by that alone. */
export interface Handled {
  readonly item: Item;
  readonly seen: Whereabouts;
}

export function knownItem(context: CommandContext, id: string): Handled {
  const item = findItem(context.state, id);
  const seen = item && asSenderKnows(context, item);
  return item && seen ? { item, seen } : unknown('item', id);
}

/** An item that the sender takes to be their character's or in the stash, with at least so many of it. */
export function itemAtHand(context: CommandContext, id: string, wanted = 1): Handled {
  const handled = knownItem(context, id);
  const { name, holder, quantity: count } = handled.seen;
  if (count === 0) refuse('item-gone', `There is no ${name} left.`);
  if (!mayHandle(context, holder)) {
    const { label } = anyCharacter(context.state, holder);
    forbid('not-your-item', `${label} has ${name}. Ask their player or the GM.`);
  }
  if (wanted > count) refuse('not-enough', `There is only ${count} × ${name}, and this takes ${wanted}.`);
  return handled;
}

/** Whoever reaches for an item that was taken in secret finds it missing, and learns no more. Call it last. */
export function checkIsThere({ item, seen }: Handled, wanted = 1): void {
  if (item.holder !== seen.holder || item.quantity === 0)
    refuseInSecret('item-missing', `${seen.name} is not where you last saw it.`);
  if (item.quantity < wanted)
    refuseInSecret('item-missing', `There are fewer of ${seen.name} than when you last saw them.`);
}

/** The GM, the sender and these holders' players. Nobody plays the stash, and an audience must not name a hidden NPC. */
export function secretAmong({ state, sender }: CommandContext, ...holders: string[]): Audience {
  const characters = holders.filter((holder) => holder !== PARTY && !findHidden(state, holder));
  const isIncluded = sender.role === 'gm' || characters.some((one) => controls({ state, sender }, one));
  return {
    gm: true,
    ...(characters.length > 0 && { characters }),
    ...(!isIncluded && { members: [sender.id] }),
  };
}

/** Who sees what becomes of an item where it is. */
export const audienceOfItem = (context: CommandContext, { item, seen }: Handled): Audience =>
  isInTheOpen(context.state, item, seen.holder) ? EVERYONE : secretAmong(context, seen.holder);

import {
  anyPlayer,
  audienceOfRecipients,
  command,
  GmField,
  name,
  needsOneOf,
  OptionalField,
  orNull,
  passage,
  ReasonField,
  RecipientsField,
  refuse,
  theGm,
} from '@ledger/rulebook';
import { PARTY } from '../party.js';
import { characterOf } from '../state.js';
import { setTruth } from './create.js';
import { itemAmended, itemDestroyed, itemIdentified, itemRevealed, itemUsed } from './events.js';
import { audienceOfItem, checkIsThere, itemAtHand, ItemInput, knownItem, quantity } from './handling.js';
import { asTableKnows } from './knowledge.js';
import { checkNoImitation } from './naming.js';
import { originOf } from './state.js';

const atHand = { sender: anyPlayer, retractable: true };

class DestroyInput extends ItemInput {
  @ReasonField reason?: string;
}

class UseInput extends DestroyInput {
  @OptionalField(quantity, '1 by default') quantity?: number;
}

export const useItem = command({
  name: 'item.use',
  summary: 'Use up some of an item',
  input: UseInput,
  ...atHand,
  decide({ item, quantity = 1, reason = null }, context) {
    const handled = itemAtHand(context, item, quantity);
    const { name, holder, quantity: count } = handled.seen;
    context.quote('cost', `${quantity} of ${count} × ${name}`);
    checkIsThere(handled, quantity);
    context.emit(itemUsed, { item, name, holder, quantity, reason }, audienceOfItem(context, handled));
  },
});

export const destroyItem = command({
  name: 'item.destroy',
  summary: 'End an item, with all there is of it',
  input: DestroyInput,
  ...atHand,
  decide({ item, reason = null }, context) {
    const handled = itemAtHand(context, item);
    const { name, holder } = handled.seen;
    checkIsThere(handled);
    context.emit(itemDestroyed, { item, name, holder, reason }, audienceOfItem(context, handled));
  },
});

class AmendInput extends ItemInput {
  @OptionalField(name, 'A new name') name?: string;
  @OptionalField(orNull(passage), 'A new description, or null for none') description?: string | null;
  @GmField(orNull(passage), 'A new truth, for every part of it, or null for none') truth?: string | null;
}

export const amendItem = command({
  name: 'item.amend',
  summary: 'Rename or describe an item',
  audit: 'sheet',
  input: AmendInput,
  ...atHand,
  decide(input, context) {
    const { item, truth } = input;
    const handled = itemAtHand(context, item);
    const { seen } = handled;
    if ([input.name, input.description, truth].every((field) => field === undefined))
      needsOneOf(['name', 'description', 'truth'], 'or description is required');
    const { name = seen.name, description = seen.description } = input;
    const looksOtherwise = name !== seen.name || (description ?? undefined) !== seen.description;
    if (!looksOtherwise && truth === undefined) refuse('nothing-to-change', `${name} is like that already.`);
    if (name !== seen.name) checkNoImitation(context, name, item);
    checkIsThere(handled);
    const amended = { item, name, description: description ?? undefined, was: seen.name };
    if (looksOtherwise) context.emit(itemAmended, amended, audienceOfItem(context, handled));
    setTruth(context, item, name, truth);
  },
});

export const revealItem = command({
  name: 'item.reveal',
  summary: 'Show everyone where an item really is, or that it is gone',
  audit: 'disclosure',
  input: ItemInput,
  sender: anyPlayer,
  decide({ item }, context) {
    const { state, sender } = context;
    const handled = sender.role === 'gm' ? knownItem(context, item) : itemAtHand(context, item);
    const { name, description, holder, quantity } = handled.seen;
    const known = asTableKnows(state, handled.item);
    if (quantity === 0 ? !known?.quantity : known?.holder === holder && known.quantity === quantity)
      refuse('nothing-to-change', `The table knows all that this would show of ${name}.`);
    if (quantity === 0) {
      context.emit(itemRevealed, { item, name: known?.name ?? name, quantity });
      return;
    }
    if (holder !== PARTY) characterOf(state, holder);
    checkIsThere(handled, quantity);
    context.emit(itemRevealed, { item, name, description, holder, quantity });
  },
});

class IdentifyInput extends ItemInput {
  @RecipientsField('The members who learn it. Everyone by default') to?: readonly string[];
}

export const identifyItem = command({
  name: 'item.identify',
  summary: "Show an item's truth to some members, or to everyone",
  audit: 'disclosure',
  input: IdentifyInput,
  sender: theGm,
  decide({ item, to }, context) {
    const { state } = context;
    const { item: real, seen } = knownItem(context, item);
    const known = asTableKnows(state, real);
    if (!to && !known)
      context.quote('warning', `The table does not know of ${seen.name} yet, and will hear of it`);
    // A name that it was given in secret is not for the table.
    const { name } = known ?? seen;
    const truth = originOf(state, real)?.truth?.text ?? null;
    context.emit(itemIdentified, { item, name, truth, to }, audienceOfRecipients(context, to));
  },
});

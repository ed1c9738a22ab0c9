import {
  anyPlayer,
  command,
  forbid,
  GmField,
  name,
  needsOneOf,
  OptionalField,
  orNull,
  passage,
  ReasonField,
  refuse,
  RequiredField,
} from '@ledger/rulebook';
import { MAX_AMOUNT } from '../resources/limits.js';
import { setTruth } from './create.js';
import { itemAmended, itemDestroyed, itemGained, itemUsed } from './events.js';
import { audienceOfItem, checkIsThere, itemAtHand, ItemInput, quantity } from './handling.js';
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

class GainInput extends DestroyInput {
  @RequiredField(quantity, 'How many more') quantity!: number;
}

export const gainItem = command({
  name: 'item.gain',
  summary: 'Add to how many there are of an item. A player may for gear that the GM did not make',
  audit: 'gain',
  input: GainInput,
  ...atHand,
  decide({ item, quantity, reason = null }, context) {
    const handled = itemAtHand(context, item);
    const { name, holder, quantity: count } = handled.seen;
    if (context.sender.role !== 'gm' && !originOf(context.state, handled.item)?.isGear)
      forbid('gm-only', `${name} is from the GM, who alone can make more of it.`);
    if (count + quantity > MAX_AMOUNT)
      refuse('too-much', `Nobody can hold more than ${MAX_AMOUNT} × ${name}.`);
    checkIsThere(handled);
    context.emit(itemGained, { item, name, holder, quantity, reason }, audienceOfItem(context, handled));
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
    const describedBy = context.sender.role === 'gm' ? undefined : context.sender.id;
    const amended = { item, name, description: description ?? undefined, describedBy, was: seen.name };
    if (looksOtherwise) context.emit(itemAmended, amended, audienceOfItem(context, handled));
    setTruth(context, item, name, truth);
  },
});

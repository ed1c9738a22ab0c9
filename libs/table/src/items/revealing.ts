import {
  anyPlayer,
  audienceOfRecipients,
  command,
  needsOneOf,
  OptionalField,
  RecipientsField,
  refuse,
  theGm,
} from '@ledger/rulebook';
import { PARTY } from '../party.js';
import { characterOf } from '../state.js';
import { itemIdentified, itemMissed, itemRevealed } from './events.js';
import { checkIsThere, holderId, itemAtHand, ItemInput, knownItem } from './handling.js';
import { asCharacterKnows, asTableKnows } from './knowledge.js';
import { originOf } from './state.js';

export const revealItem = command({
  name: 'item.reveal',
  summary: 'Show everyone where an item really is, or that it is gone',
  audit: 'disclosure',
  input: ItemInput,
  sender: anyPlayer,
  decide({ item }, context) {
    const { state, sender } = context;
    const handled = sender.role === 'gm' ? knownItem(context, item) : itemAtHand(context, item);
    const { name, holder, quantity } = handled.seen;
    const known = asTableKnows(state, handled.item);
    if (quantity === 0 ? !known?.quantity : known?.holder === holder && known.quantity === quantity)
      refuse('nothing-to-change', `The table knows all that this would show of ${name}.`);
    context.quote(
      'warning',
      `Everyone will learn ${quantity === 0 ? `that ${name} is gone` : `who has ${name}`}. No undo takes that back`,
    );
    if (quantity === 0) {
      context.emit(itemRevealed, { item, name: known?.name ?? name, quantity });
      return;
    }
    if (holder !== PARTY) characterOf(state, holder);
    checkIsThere(handled, quantity);
    // There may be more than the sender knew of.
    context.emit(itemRevealed, { item, ...handled.seen, quantity: handled.item.quantity });
  },
});

const newToTable = (name: string) => `The table does not know of ${name} yet, and will hear of it`;

class MissInput extends ItemInput {
  @OptionalField(holderId, 'Who has lost it. By default, whoever the table takes to have it') holder?: string;
  @RecipientsField('The members who learn it. Everyone by default') to?: readonly string[];
}

export const missItem = command({
  name: 'item.miss',
  summary: 'Let some members, or everyone, find that an item or some of it is missing, and not who has it',
  audit: 'disclosure',
  input: MissInput,
  sender: theGm,
  decide(input, context) {
    const { state } = context;
    const { item } = knownItem(context, input.item);
    const known = asTableKnows(state, item);
    const {
      holder = known?.holder ??
        needsOneOf(['holder'], 'is needed, since the table does not know of this item'),
    } = input;
    const expected = holder === PARTY ? known : asCharacterKnows(state, item, characterOf(state, holder).id);
    // The old holder may have seen it go, while the table did not.
    const seen = [known, expected].find((one) => one?.holder === holder);
    const left = item.holder === holder ? item.quantity : 0;
    if (!seen || seen.quantity <= left)
      refuse('nothing-to-change', `Nobody takes that holder to have more of ${item.name} than they do.`);
    if (!input.to && !known) context.quote('warning', newToTable(seen.name));
    context.emit(
      itemMissed,
      { item: item.id, name: seen.name, holder, left },
      audienceOfRecipients(context, input.to),
    );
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
    if (!to && !known) context.quote('warning', newToTable(seen.name));
    // A name that it was given in secret is not for the table.
    const { name } = known ?? seen;
    const truth = originOf(state, real)?.truth?.text ?? null;
    context.emit(itemIdentified, { item, name, truth, to }, audienceOfRecipients(context, to));
  },
});

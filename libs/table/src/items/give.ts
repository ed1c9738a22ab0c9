import {
  anyPlayer,
  type Audience,
  badField,
  command,
  type CommandContext,
  EVERYONE,
  flag,
  GM_ONLY,
  GmField,
  newId,
  OptionalField,
  ReasonField,
  refuse,
  RequiredField,
  slugOf,
  type State,
} from '@ledger/rulebook';
import { PARTY } from '../party.js';
import { characterOf, controls, findCharacter, findHidden, knownActiveCharacter } from '../state.js';
import { itemGiven, itemMissed } from './events.js';
import {
  checkIsThere,
  type Handled,
  holderId,
  itemAtHand,
  ItemInput,
  quantity,
  secretAmong,
} from './handling.js';
import { asCharacterKnows, asTableKnows, isInTheOpen } from './knowledge.js';
import { secretItemId } from './naming.js';
import { inventory, isItemId, type Item } from './state.js';

export const REFUSALS = ['same-holder'] as const;

class GiveInput extends ItemInput {
  @RequiredField(holderId, `A character, or ${PARTY} for the stash`) to!: string;
  @OptionalField(quantity, 'All of it by default') quantity?: number;
  @OptionalField(
    flag,
    "Only the two holders' players and the GM know. By default, as secret as the item is now",
  )
  secret?: boolean;
  @GmField(flag, 'It is secret from the one who had it too, as when a pocket is picked') unnoticed?: boolean;
  @ReasonField reason?: string;
}

interface Move {
  readonly to: string;
  readonly amount: number;
  readonly audience: Audience;
}

const otherParts = (state: State, item: Item) =>
  inventory
    .of(state)
    .items.where('origin', item.origin)
    .filter(({ id }) => id !== item.id);

/**
 * The receiver's own part of the same item, if what moves can join it. All who see the move must know of that part, and
 * the table must not come to count fewer than there are, or it would see more spent than it knows of.
 */
function findPartToJoin(state: State, item: Item, { to, amount, audience }: Move): Item | undefined {
  return otherParts(state, item).find((part) => {
    if (part.holder !== to || part.name !== item.name || part.description !== item.description) return false;
    const known = asTableKnows(state, part);
    if (known?.holder === to)
      return audience === EVERYONE ? known.quantity > 0 : part.quantity + amount <= known.quantity;
    if (audience === EVERYONE || audience.members || part.quantity === 0) return false;
    return (audience.characters ?? []).every((one) => asCharacterKnows(state, part, one)?.holder === to);
  });
}

/**
 * The item that what moves joins or becomes, unless the item itself moves. In secret it does not if the table knows of
 * other parts: one of those may be given to its old holder, and must join it as if nothing had happened.
 */
function chooseReceiving(context: CommandContext, { item, seen }: Handled, move: Move): string | undefined {
  const { state, seq } = context;
  const joined = findPartToJoin(state, item, move);
  if (joined) return joined.id;
  const isKnown = (part: Item) => (asTableKnows(state, part)?.quantity ?? 0) > 0;
  const isSecret = move.audience !== EVERYONE;
  const staysPut = isSecret && isKnown(item) && otherParts(state, item).some(isKnown);
  if (move.amount === seen.quantity && move.amount === item.quantity && !staysPut) return undefined;
  if (isSecret) return secretItemId(context);
  return newId(slugOf(item.name) ?? 'item', {}, seq, isItemId(state));
}

function chooseAudience(context: CommandContext, { item, seen }: Handled, input: GiveInput): Audience {
  const { state } = context;
  const { to, unnoticed = false } = input;
  if (unnoticed && input.secret === false)
    badField('unnoticed', 'cannot be given for a move that is not secret');
  // A public move would name a hidden NPC, so this refuses one.
  if (input.secret === false && to !== PARTY) characterOf(state, to);
  if (findHidden(state, to)) return GM_ONLY;
  const { secret = unnoticed || !isInTheOpen(state, item, seen.holder) } = input;
  return secret ? secretAmong(context, ...(unnoticed ? [to] : [seen.holder, to])) : EVERYONE;
}

export const giveItem = command({
  name: 'item.give',
  summary: 'Hand over an item or some of it, put it into the stash, or take it from there',
  input: GiveInput,
  sender: anyPlayer,
  retractable: true,
  decide(input, context) {
    const { to, reason = null } = input;
    const handled = itemAtHand(context, input.item, input.quantity);
    const { item, seen } = handled;
    const label = to === PARTY ? 'The stash' : knownActiveCharacter(context, to).label;
    if (to === seen.holder) refuse('same-holder', `${label} has ${seen.name} already.`);
    const audience = chooseAudience(context, handled, input);
    if (audience !== EVERYONE && input.secret === undefined && !input.unnoticed)
      context.quote(
        'warning',
        `The table will not learn of this, since it does not know ${findHidden(context.state, to) ? `of ${label}` : `where ${seen.name} is`}`,
      );
    const { quantity: amount = seen.quantity } = input;
    checkIsThere(handled, amount);
    context.emit(
      itemGiven,
      {
        item: item.id,
        name: item.name,
        description: item.description,
        describedBy: item.describedBy,
        by: item.holder === PARTY && !controls(context, to) ? context.sender.id : undefined,
        from: findHidden(context.state, item.holder) ? undefined : item.holder,
        to,
        quantity: amount,
        into: chooseReceiving(context, handled, { to, amount, audience }),
        secret: audience !== EVERYONE || undefined,
        unnoticed: input.unnoticed === true || undefined,
        reason,
      },
      audience,
    );
    // That event names a hidden NPC and is the GM's alone, so the old holder's player is told only of the loss.
    const { name, holder } = seen;
    if (findHidden(context.state, to) && !input.unnoticed && findCharacter(context.state, holder)?.player) {
      const missed = { item: item.id, name, holder, left: seen.quantity - amount };
      context.emit(itemMissed, missed, secretAmong(context, holder));
    }
  },
});

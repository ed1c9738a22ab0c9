import {
  anyPlayer,
  command,
  type CommandContext,
  CommandInput,
  EVERYONE,
  OptionalField,
  ReasonField,
  refuse,
  RequiredField,
  whole,
  withSuggestions,
  words,
} from '@ledger/rulebook';
import { type AmountOrFormula, settleAmount } from '../amounts.js';
import { characterWhere } from '../characters/choices.js';
import { characterIds } from '../characters/targets.js';
import { byKey, keyedName } from '../sheets/keys.js';
import { activeCharacter, type Character, checkControls, hasOpenSheet, sheetAudience } from '../state.js';
import { resourceStashed, resourceUnstashed } from './events.js';
import { MAX_AMOUNT } from './limits.js';
import { checkHas, ownedOrNew, ownedResource, roomIn } from './owned.js';
import { roomInStash, stash, stashed, stashGained, stashSpent } from './stash.js';

// The commands for a character's resources do these when they are given the stash in a character's place.

interface Change extends AmountOrFormula {
  readonly resource: string;
}

const partyRoller = ({ sender }: CommandContext, label: string) =>
  ({ member: sender.id, audience: EVERYONE, stats: undefined, label }) as const;

export function gainForStash(context: CommandContext, input: Change): void {
  const { room, ...named } = roomInStash(context, input.resource, input.amount);
  context.emit(stashGained, {
    ...named,
    ...settleAmount(input, context, partyRoller(context, named.name), room),
  });
}

export function spendFromStash(context: CommandContext, input: Change): void {
  const { current, ...named } = stashed(context, input.resource, input.amount);
  context.emit(stashSpent, {
    ...named,
    ...settleAmount(input, context, partyRoller(context, named.name), current),
  });
}

export function putIntoStash(
  context: CommandContext,
  giver: Character,
  input: Change & { readonly amount: number },
) {
  const { amount, reason = null } = input;
  const owned = ownedResource(context, giver, input.resource);
  checkHas(giver, owned, amount);
  context.quote('cost', `${amount} of ${owned.current} ${owned.name}`);
  const { resource, name } = roomInStash(context, owned.name, amount);
  context.emit(stashGained, { resource, name, amount, from: giver.id, reason });
  const taken = { character: giver.id, resource: owned.key, name: owned.name, amount, reason };
  context.emit(resourceStashed, taken, sheetAudience(giver));
}

/** Gives each an equal share of the amount, or of all there is. What is left over stays. */
export function takeFromStash(context: CommandContext, ids: readonly string[], input: Change): void {
  const { reason = null } = input;
  const { resource, name, current } = stashed(context, input.resource, input.amount);
  const { amount: total = current } = input;
  const share = Math.floor(total / ids.length);
  if (share === 0) refuse('nothing-to-split', `${total} ${name} is less than 1 each for ${ids.length}.`);
  const takers = ids.map((id) => {
    const who = activeCharacter(context.state, id);
    // Whether a closed sheet has room is a secret.
    if (!hasOpenSheet(who)) checkControls(context, id);
    const owned = ownedOrNew(context, who, name);
    if (share > roomIn(owned)) refuse('no-room', `${who.label} has no room for ${share} ${name}.`);
    return { who, owned };
  });
  const amount = share * ids.length;
  context.quote('cost', `${ids.length > 1 ? `${share} each, and so ` : ''}${amount} of ${current} ${name}`);
  context.emit(stashSpent, { resource, name, amount, to: ids, reason });
  for (const { who, owned } of takers) {
    const gained = { character: who.id, resource: owned.key, name: owned.name, amount: share, reason };
    context.emit(resourceUnstashed, gained, sheetAudience(who));
  }
}

const stashedName = withSuggestions(keyedName, ({ state }) =>
  words(byKey(stash.of(state)).map(([, { name }]) => name)),
);

class SplitInput extends CommandInput {
  @RequiredField(stashedName, 'Its name, such as gold, in any spelling') resource!: string;
  @RequiredField(
    characterIds(characterWhere(({ retired, hidden }) => !retired && !hidden)),
    'Who get a share',
  )
  characters!: readonly string[];
  @OptionalField(whole(1, MAX_AMOUNT), 'How much to share out; all there is by default') amount?: number;
  @ReasonField reason?: string;
}

export const splitStash = command({
  name: 'stash.split',
  summary: "Share out a resource from the party's stash equally. What is left over stays there",
  input: SplitInput,
  sender: anyPlayer,
  retractable: true,
  decide: (input, context) => takeFromStash(context, input.characters, input),
});

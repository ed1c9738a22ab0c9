import {
  badField,
  characterId,
  command,
  CommandInput,
  DrawingInput,
  type FieldType,
  flag,
  formula,
  lookup,
  oneOf,
  OptionalField,
  orNull,
  ReasonField,
  refuse,
  refuseInSecret,
  RequiredField,
  type Sender,
  Title,
  unusedIf,
  whole,
  withChoices,
} from '@ledger/rulebook';
import { checkNotBoth, rollerFor, rollerForAll, settleAmount } from '../amounts.js';
import { charactersInPlay } from '../characters/choices.js';
import { ReasonedInput } from '../characters/inputs.js';
import { CharactersField, controllerOfAll, type Targets, targetsOf } from '../characters/targets.js';
import { PARTY, THE_STASH } from '../party.js';
import { blindGifts } from '../rule-changes.js';
import { chooseKey } from '../sheets/keys.js';
import {
  activeCharacter,
  controllerOf,
  knownActiveCharacter,
  mayReadSheet,
  REFILLS,
  type Resource,
  sheetAudience,
} from '../state.js';
import {
  resourceGained,
  resourceGiven,
  resourceReceived,
  resourceRemoved,
  resourceSet,
  resourceSpent,
} from './events.js';
import { MAX_AMOUNT } from './limits.js';
import { checkHas, isFull, ownedOrNew, ownedResource, resourceName, roomIn } from './owned.js';
import { isStash } from './stash.js';
import { gainForStash, putIntoStash, spendFromStash, takeFromStash } from './stash-commands.js';

export const REFUSALS = ['no-room', 'not-enough', 'same-character', 'too-much'] as const;

const ResourceField = RequiredField(resourceName, 'Its name, such as gold, in any spelling');

const ownSheet = { sender: controllerOf('character'), retractable: true };

/** Any player may name the stash in a character's place. */
const orStash = <I extends Targets>(sender: Sender<I>): Sender<I> => ({
  ...sender,
  check(input, context) {
    if (!isStash(context, input.character)) sender.check?.(input, context);
  },
});

const ownSheetOrStash = { ...ownSheet, sender: orStash(ownSheet.sender) };

/** The stash is a choice for who receives, and otherwise only where it has been chosen already. */
const characterOrStash = withChoices(characterId, (context, input, field) => [
  ...charactersInPlay(context, input, field),
  ...(isStash(context, PARTY) && (field === 'to' || input[field] === PARTY) ? [THE_STASH] : []),
]);

const aboutStash = `or ${PARTY} for the stash`;

const unlessRemoved = (type: FieldType) =>
  unusedIf(type, ({ remove }) => remove === true && 'has no use beside remove');

class SetInput extends ReasonedInput {
  @ResourceField resource!: string;
  @OptionalField(
    unlessRemoved(whole(0, MAX_AMOUNT)),
    'How much they have; a new one starts at its maximum, or at 0',
  )
  amount?: number;
  @Title('Maximum')
  @OptionalField(unlessRemoved(orNull(whole(0, MAX_AMOUNT))), 'The most they can have, or null for no limit')
  max?: number | null;
  @Title('Refilled by')
  @OptionalField(
    unlessRemoved(orNull(oneOf(REFILLS))),
    'The rest that brings it back to its maximum, or by half of that as for hit dice; or null',
  )
  refills?: Resource['refills'];
  @Title('Take it off the sheet')
  @OptionalField(flag, 'Removes it, with whatever is left of it')
  remove?: boolean;
  @Title('Only if it is new')
  @OptionalField(unlessRemoved(flag), 'Refuses to change a resource of that name')
  create?: boolean;
}

export const setResource = command({
  name: 'character.set-resource',
  summary: 'Put something counted on a sheet, such as gold, arrows or spell slots, or change or remove it',
  audit: 'sheet',
  input: SetInput,
  ...ownSheet,
  decide(input, context) {
    const { character, reason = null } = input;
    const who = knownActiveCharacter(context, character);
    if (input.remove) {
      const { key: resource, name, current } = ownedResource(context, who, input.resource);
      if (current > 0) context.quote('warning', `${who.label} still has ${current} ${name}`);
      context.emit(resourceRemoved, { character, resource, name, reason }, sheetAudience(who));
      return;
    }
    const was = ownedOrNew(context, who, input.resource, input.create);
    const { key: resource } = was;
    const { max = was.max, refills = was.refills } = input;
    const kept = lookup(who.resources, resource) ? Math.min(was.current, max ?? MAX_AMOUNT) : (max ?? 0);
    const { amount = kept } = input;
    if (refills !== null && max === null) badField('max', 'is needed for a resource that a rest refills');
    if (max !== null && amount > max)
      refuse(
        'above-maximum',
        `${who.label} cannot have more than ${max} ${was.name}. Raise the maximum too.`,
      );
    context.emit(
      resourceSet,
      { character, resource, name: was.name, change: amount - was.current, max, refills, reason },
      sheetAudience(who),
    );
  },
});

const AmountField = OptionalField(whole(1, MAX_AMOUNT), 'How much; or give a formula');
const FormulaField = OptionalField(formula, 'Dice to roll for the amount');

class SpendInput extends DrawingInput {
  @RequiredField(characterOrStash, `The character, ${aboutStash}`) character!: string;
  @ResourceField resource!: string;
  @AmountField amount?: number;
  @FormulaField formula?: string;
  @ReasonField reason?: string;
}

export const spend = command({
  name: 'character.spend',
  summary: 'Use up some of a resource, never more than the character has',
  input: SpendInput,
  ...ownSheetOrStash,
  decide(input, context) {
    checkNotBoth(input);
    const { character } = input;
    if (isStash(context, character)) {
      spendFromStash(context, input);
      return;
    }
    const who = knownActiveCharacter(context, character);
    const owned = ownedResource(context, who, input.resource);
    const { key, name, current } = owned;
    checkHas(who, owned, input.amount ?? 1);
    if (input.amount !== undefined) context.quote('cost', `${input.amount} of ${current} ${name}`);
    // No refusal may depend on a face, so a roll that comes out too high takes all there is.
    else if (input.formula !== undefined)
      context.quote('cost', `what is rolled, up to all ${current} ${name}`);
    const settled = settleAmount(input, context, { ...rollerFor(context, who), label: name }, current);
    context.emit(resourceSpent, { character, resource: key, name, ...settled }, sheetAudience(who));
  },
});

class GainInput extends DrawingInput {
  @OptionalField(characterOrStash, `The character, ${aboutStash}; or give characters`) character?: string;
  @CharactersField() characters?: readonly string[];
  @ResourceField resource!: string;
  @AmountField amount?: number;
  @FormulaField formula?: string;
  @OptionalField(flag, 'Shares the amount out equally, rounded down; otherwise each gains it all')
  split?: boolean;
  @ReasonField reason?: string;
}

export const gain = command({
  name: 'character.gain',
  summary: 'Gain some of a resource, up to its maximum; a new one is put on the sheet',
  audit: 'gain',
  input: GainInput,
  sender: orStash(controllerOfAll),
  retractable: true,
  decide(input, context) {
    checkNotBoth(input);
    if (isStash(context, input.character)) {
      gainForStash(context, input);
      return;
    }
    const targets = targetsOf(input, context);
    const shares = input.split ? targets.length : 1;
    const least = input.amount === undefined ? 1 : Math.floor(input.amount / shares);
    if (least === 0)
      refuse('nothing-to-split', `${input.amount ?? 0} ${input.resource} is less than 1 each for ${shares}.`);
    const over = (input.amount ?? 0) % shares;
    if (over > 0) context.quote('warning', `Each gains ${least} ${input.resource}, with ${over} left over`);
    const gainers = targets.map((who) => {
      const owned = ownedOrNew(context, who, input.resource);
      const [{ name, max }, room] = [owned, roomIn(owned)];
      if (least > room) {
        if (max === null) refuse('too-much', `Nobody can hold more than ${MAX_AMOUNT} ${name}.`);
        context.quote('warning', `${who.label} can have at most ${max} ${name}, and has room for ${room}`);
      }
      return { who, owned, room };
    });
    // A shared roll may be seen by people who cannot read the first sheet, so it is labelled as it was typed.
    const label = (gainers.length === 1 ? gainers[0]?.owned.name : undefined) ?? input.resource;
    const { amount: total, reason } = settleAmount(
      input,
      context,
      { ...rollerForAll(context, targets), label },
      MAX_AMOUNT,
    );
    for (const { who, owned, room } of gainers) {
      const amount = Math.min(Math.floor(total / shares), room);
      const gained = {
        resource: owned.key,
        name: owned.name,
        amount,
        shareOf: shares > 1 ? total : undefined,
      };
      context.emit(resourceGained, { character: who.id, ...gained, reason }, sheetAudience(who));
    }
  },
});

class GiveInput extends CommandInput {
  @RequiredField(characterOrStash, `Who receives it, ${aboutStash}`) to!: string;
  @ResourceField resource!: string;
  @RequiredField(whole(1, MAX_AMOUNT), 'How much') amount!: number;
  @ReasonField reason?: string;
  @RequiredField(characterOrStash, `The character, ${aboutStash}`) character!: string;
}

export const give = command({
  name: 'character.give',
  summary: 'Hand some of a resource to another character, put it into the stash, or take it from there',
  input: GiveInput,
  ...ownSheetOrStash,
  decide(input, context) {
    const { character, to, resource: typed, amount, reason = null } = input;
    if (isStash(context, character)) {
      if (to === character) refuse('same-character', 'The stash cannot be both the giver and the receiver.');
      takeFromStash(context, [to], input);
      return;
    }
    if (isStash(context, to)) {
      putIntoStash(context, activeCharacter(context.state, character), input);
      return;
    }
    const [giver, receiver] = [activeCharacter(context.state, character), activeCharacter(context.state, to)];
    if (to === character)
      refuse('same-character', `${giver.label} cannot be both the giver and the receiver.`);
    const owned = ownedResource(context, giver, typed);
    checkHas(giver, owned, amount);
    context.quote('cost', `${amount} of ${owned.current} ${owned.name}`);
    const resource = chooseKey(context, receiver.resources, owned.name);
    const theirs = lookup(receiver.resources, resource);
    const kept = Math.min(amount, theirs ? roomIn(theirs) : isFull(receiver) ? 0 : amount);
    const readable = mayReadSheet(context, receiver);
    // A gift to a closed sheet is never refused for lack of room, since that would tell the giver what is on it.
    if (!readable && context.rules.has(blindGifts))
      context.quote('warning', `${receiver.label} keeps only as much as they have room for`);
    else if (kept < amount) {
      (readable ? refuse : refuseInSecret)(
        'no-room',
        `${receiver.label} has no room for ${amount} ${owned.name}.`,
      );
    }
    const gift = { resource: owned.key, name: owned.name, amount, reason };
    context.emit(resourceGiven, { character, to, ...gift }, sheetAudience(giver));
    context.emit(
      resourceReceived,
      {
        character: to,
        from: character,
        ...gift,
        resource,
        amount: kept,
        surplus: amount - kept || undefined,
      },
      sheetAudience(receiver),
    );
  },
});

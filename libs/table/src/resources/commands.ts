import {
  badField,
  characterId,
  command,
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
  Title,
  unusedIf,
  whole,
} from '@ledger/rulebook';
import { checkNotBoth, rollerFor, settleAmount } from '../amounts.js';
import { suggestedBySheets } from '../characters/choices.js';
import { ReasonedInput } from '../characters/inputs.js';
import { blindGifts } from '../rule-changes.js';
import { byKey, keyedName, keyFor, namesIn } from '../sheets/keys.js';
import {
  activeCharacter,
  type Character,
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

export const REFUSALS = [
  'no-room',
  'not-enough',
  'same-character',
  'too-many-resources',
  'too-much',
  'unknown-resource',
] as const;

const MAX_RESOURCES = 100;
export const MAX_AMOUNT = 1_000_000_000;

const resourceName = suggestedBySheets(keyedName, (who, context) =>
  context.sees(sheetAudience(who)) ? byKey(who.resources).map(([, { name }]) => name) : [],
);
const ResourceField = RequiredField(resourceName, 'Its name, such as gold, in any spelling');

const ownSheet = { sender: controllerOf('character'), retractable: true };

function ownedResource({ label, resources }: Character, typed: string): Resource {
  return (
    lookup(resources, keyFor(typed)) ??
    refuse(
      'unknown-resource',
      `${label} has no ${typed}. The sheet counts ${namesIn(resources) || 'nothing yet'}.`,
    )
  );
}

function checkHas(who: Character, { name, current }: Resource, amount: number) {
  if (amount > current)
    refuse('not-enough', `${who.label} has ${current} ${name}, and this takes ${amount}.`);
}

const isFull = ({ resources }: Character) => Object.keys(resources).length >= MAX_RESOURCES;

function ownedOrNew(who: Character, typed: string): Resource {
  const owned = lookup(who.resources, keyFor(typed));
  if (!owned && isFull(who))
    refuse('too-many-resources', `${who.label} has ${MAX_RESOURCES} resources. Remove one first.`);
  return owned ?? { name: typed, current: 0, max: null, refills: null };
}

const roomIn = ({ current, max }: Resource) => (max ?? MAX_AMOUNT) - current;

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
    'The rest that brings it back to its maximum, or null for none',
  )
  refills?: Resource['refills'];
  @Title('Take it off the sheet')
  @OptionalField(flag, 'Removes it, with whatever is left of it')
  remove?: boolean;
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
    const resource = keyFor(input.resource);
    if (input.remove) {
      const { name, current } = ownedResource(who, input.resource);
      if (current > 0) context.quote('warning', `${who.label} still has ${current} ${name}`);
      context.emit(resourceRemoved, { character, resource, name, reason }, sheetAudience(who));
      return;
    }
    const was = ownedOrNew(who, input.resource);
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

class ChangeInput extends DrawingInput {
  @RequiredField(characterId, 'The character') character!: string;
  @ResourceField resource!: string;
  @OptionalField(whole(1, MAX_AMOUNT), 'How much; or give a formula') amount?: number;
  @OptionalField(formula, 'Dice to roll for the amount') formula?: string;
  @ReasonField reason?: string;
}

export const spend = command({
  name: 'character.spend',
  summary: 'Use up some of a resource, never more than the character has',
  input: ChangeInput,
  ...ownSheet,
  decide(input, context) {
    checkNotBoth(input);
    const { character } = input;
    const who = knownActiveCharacter(context, character);
    const owned = ownedResource(who, input.resource);
    const { name, current } = owned;
    checkHas(who, owned, input.amount ?? 1);
    if (input.amount !== undefined) context.quote('cost', `${input.amount} of ${current} ${name}`);
    // No refusal may depend on a face, so a roll that comes out too high takes all there is.
    else if (input.formula !== undefined)
      context.quote('cost', `what is rolled, up to all ${current} ${name}`);
    const settled = settleAmount(input, context, { ...rollerFor(who), label: name }, current);
    context.emit(resourceSpent, { character, resource: keyFor(name), name, ...settled }, sheetAudience(who));
  },
});

export const gain = command({
  name: 'character.gain',
  summary: 'Gain some of a resource, up to its maximum; a new one is put on the sheet',
  audit: 'gain',
  input: ChangeInput,
  ...ownSheet,
  decide(input, context) {
    checkNotBoth(input);
    const { character } = input;
    const who = knownActiveCharacter(context, character);
    const owned = ownedOrNew(who, input.resource);
    const [{ name, max }, room] = [owned, roomIn(owned)];
    if ((input.amount ?? 1) > room) {
      if (max === null) refuse('too-much', `Nobody can hold more than ${MAX_AMOUNT} ${name}.`);
      context.quote('warning', `${who.label} can have at most ${max} ${name}, and has room for ${room}`);
    }
    const { amount, reason } = settleAmount(input, context, { ...rollerFor(who), label: name }, room);
    context.emit(
      resourceGained,
      { character, resource: keyFor(name), name, amount: Math.min(amount, room), reason },
      sheetAudience(who),
    );
  },
});

class GiveInput extends ReasonedInput {
  @RequiredField(characterId, 'Who receives it') to!: string;
  @ResourceField resource!: string;
  @RequiredField(whole(1, MAX_AMOUNT), 'How much') amount!: number;
}

export const give = command({
  name: 'character.give',
  summary: 'Hand some of a resource to another character',
  input: GiveInput,
  ...ownSheet,
  decide({ character, to, resource: typed, amount, reason = null }, context) {
    const [giver, receiver] = [activeCharacter(context.state, character), activeCharacter(context.state, to)];
    if (to === character)
      refuse('same-character', `${giver.label} cannot be both the giver and the receiver.`);
    const owned = ownedResource(giver, typed);
    checkHas(giver, owned, amount);
    context.quote('cost', `${amount} of ${owned.current} ${owned.name}`);
    const resource = keyFor(typed);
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
    const gift = { resource, name: owned.name, amount, reason };
    context.emit(resourceGiven, { character, to, ...gift }, sheetAudience(giver));
    context.emit(
      resourceReceived,
      { character: to, from: character, ...gift, amount: kept, surplus: amount - kept || undefined },
      sheetAudience(receiver),
    );
  },
});

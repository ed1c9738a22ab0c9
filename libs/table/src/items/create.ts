import {
  anyPlayer,
  command,
  type CommandContext,
  CommandInput,
  EVERYONE,
  flag,
  forbid,
  GM_ONLY,
  GmField,
  id,
  name,
  OptionalField,
  passage,
  refuse,
  RequiredField,
} from '@ledger/rulebook';
import { PARTY } from '../party.js';
import { characterOf, checkControls, hasOpenSheet, knownActiveCharacter } from '../state.js';
import { itemCreated, truthsSet } from './events.js';
import { holderId, quantity, secretAmong } from './handling.js';
import { checkNoImitation, newItemId } from './naming.js';
import { inventory, originOf } from './state.js';

export const REFUSALS = ['too-many-items'] as const;

const MOST_NOTED = 500;

class CreateInput extends CommandInput {
  @OptionalField(id, 'Derived from the name if left out. A secret item gets one that tells nothing')
  id?: string;
  @RequiredField(name, 'What it is called') name!: string;
  @RequiredField(holderId, `A character, or ${PARTY} for the stash`) holder!: string;
  @OptionalField(quantity, '1 by default') quantity?: number;
  @OptionalField(passage, 'What anyone who sees it can tell') description?: string;
  @GmField(passage, 'What only the GM knows of it, such as a curse') truth?: string;
  @OptionalField(flag, "Only the holder's player and the GM know of it") secret?: boolean;
}

function checkMayNote(context: CommandContext, holder: string): void {
  const { state, sender } = context;
  if (holder === PARTY)
    forbid('gm-only', 'Only the GM stocks the stash. Note it down for your character, and give it.');
  checkControls(context, holder);
  const held = inventory.of(state).items.where('holder', holder);
  if (held.filter((item) => originOf(state, item)?.notedBy === sender.id).length >= MOST_NOTED)
    refuse(
      'too-many-items',
      `A player can note down ${MOST_NOTED} items for a character. Ask the GM for more.`,
    );
}

/** Records an item's truth. With nothing to record a blank takes its place, so that a cursed ring looks like any other. */
export function setTruth(
  context: CommandContext,
  item: string,
  called: string,
  truth: string | null | undefined,
) {
  if (context.sender.role !== 'gm') return;
  if (truth === undefined) context.pad(1);
  else context.emit(truthsSet, { truths: [{ item, name: called, truth }] }, GM_ONLY);
}

export const createItem = command({
  name: 'item.create',
  summary: "Bring an item into the story, or note down your own character's gear",
  audit: 'sheet',
  input: CreateInput,
  sender: { ...anyPlayer, check: ({ holder }, context) => checkMayNote(context, holder) },
  retractable: true,
  decide(input, context) {
    const { name, holder, quantity = 1, description, truth } = input;
    const { sender, state } = context;
    const who = holder === PARTY ? undefined : knownActiveCharacter(context, holder);
    const { secret = who?.hidden ?? false } = input;
    if (who && !secret && !hasOpenSheet(characterOf(state, holder)))
      context.quote('warning', `Everyone will see that ${who.label} has this, unless it is secret`);
    checkNoImitation(context, name);
    const { id: item, alias } = newItemId(context, input, secret);
    const notedBy = sender.role === 'gm' ? undefined : sender.id;
    context.emit(
      itemCreated,
      { item, alias, name, description, holder, quantity, notedBy, secret: secret || undefined },
      secret ? secretAmong(context, holder) : EVERYONE,
    );
    setTruth(context, item, name, truth);
  },
});

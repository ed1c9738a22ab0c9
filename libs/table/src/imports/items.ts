import {
  type CommandContext,
  EVERYONE,
  GM_ONLY,
  type Input,
  listOf,
  name,
  nested,
  OptionalField,
  passage,
  RequiredField,
} from '@ledger/rulebook';
import { itemsImported, truthsSet } from '../items/events.js';
import { quantity, secretAmong } from '../items/handling.js';
import { gearId, secretItemId } from '../items/naming.js';
import type { Character } from '../state.js';

export const MOST_IMPORTED_ITEMS = 200;

/** An imported character's items, and their truths. Blanks stand in for either. */
export const EVENTS_FOR_ITEMS = 2;

class ImportedItemInput {
  @RequiredField(name, 'What it is called') name!: string;
  @OptionalField(quantity, '1 by default') quantity?: number;
  @OptionalField(passage, 'What only the GM knows of it') truth?: string;
}
export type ImportedItem = Input<ImportedItemInput>;

export const importedItems = listOf(nested(ImportedItemInput), { min: 1, max: MOST_IMPORTED_ITEMS });

/** Gives an imported character their gear. An NPC's is secret, as their sheet is. */
export function bringItems(
  context: CommandContext,
  { id: character, kind }: Pick<Character, 'id' | 'kind'>,
  imported: readonly ImportedItem[],
): void {
  const ids = new Set<string>();
  const all = imported.map(({ name, quantity = 1, truth }) => {
    const item =
      kind === 'pc' ? gearId(context, character, name, (id) => ids.has(id)) : secretItemId(context);
    ids.add(item);
    return { item, name, quantity, truth };
  });
  const items = all.map(({ truth: _truth, ...item }) => item);
  context.emit(
    itemsImported,
    { character, items },
    kind === 'pc' ? EVERYONE : secretAmong(context, character),
  );
  const truths = all.flatMap(({ item, name, truth }) => (truth === undefined ? [] : { item, name, truth }));
  if (truths.length > 0) context.emit(truthsSet, { truths }, GM_ONLY);
  else context.pad(1);
}

import { TEXT_LIMITS } from '@ledger/rulebook';
import { IMPORTED_NUMBERS, type ImportedItem, MOST_IMPORTED_ITEMS } from '@ledger/table';
import { asNumber, type Fields, oneLine } from '../../files/values.js';
import { readPath, readSystem } from './documents.js';
import type { SheetReader } from './sheet-reader.js';

/** The types that can be carried. Foundry's other items are spells, feats, classes and the like. */
const CARRIED = ['weapon', 'equipment', 'consumable', 'tool', 'loot', 'container', 'backpack'];

/** A bite or a thick hide. Before version 3 of dnd5e, weapons and armour each had a field of their own for this. */
const isNatural = (system: Fields) =>
  ['type.value', 'weaponType', 'armor.type'].some((path) => readPath(system, path) === 'natural');

/** What is not identified yet goes by the name that the players know, and its real one is its truth. */
function readNames(name: string, system: Fields): Pick<ImportedItem, 'name' | 'truth'> {
  if (system.identified !== false) return { name };
  return {
    name: oneLine(readPath(system, 'unidentified.name'), TEXT_LIMITS.name) ?? 'Unidentified item',
    truth: name,
  };
}

/** What an actor carries, with like things added together. */
export function readGear(sheet: SheetReader): ImportedItem[] {
  const gear = new Map<string, ImportedItem & { readonly quantity: number }>();
  for (const item of sheet.actor.items) {
    const system = readSystem(item);
    const count = Math.floor(asNumber(system.quantity) ?? 1);
    const name = oneLine(item.name, TEXT_LIMITS.name);
    if (!name || !CARRIED.some((type) => type === item.type) || isNatural(system) || count < 1) continue;
    const names = readNames(name, system);
    const key = JSON.stringify(names);
    const quantity = Math.min(count + (gear.get(key)?.quantity ?? 0), IMPORTED_NUMBERS.resource[1]);
    gear.set(key, { ...names, quantity });
  }
  if (gear.size > MOST_IMPORTED_ITEMS)
    sheet.note(`The file has ${gear.size}, and all but the first ${MOST_IMPORTED_ITEMS} are left out.`);
  return [...gear.values()].slice(0, MOST_IMPORTED_ITEMS);
}

import type { Names } from '@ledger/rulebook';

/** What is left of a name without the differences that a reader would miss. */
export const looksOf = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase();

/** Labels a character so that they look like nobody else among some others. The first to have a name keeps it plain. */
export function labelAmong(
  others: { countWhere(index: 'looks' | 'label', key: string): number },
  name: string,
): string {
  const isFree = (label: string) => others.countWhere('label', looksOf(label)) === 0;
  if (isFree(name)) return name;
  let number = Math.max(others.countWhere('looks', looksOf(name)), 1) + 1;
  while (!isFree(`${name} (${number})`)) number++;
  return `${name} (${number})`;
}

/** How to show a name that an event recorded: as the character's label, while they still have that name. */
export function recordedName(name: string, character: string, names: Names): string {
  const label = names.character(character);
  const unmarked = looksOf(label).replace(/ \((\d+|hidden)\)$/, '');
  return unmarked === looksOf(name) && unmarked !== looksOf(label) ? label : name;
}

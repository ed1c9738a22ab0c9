import { type FieldType, type Keyed, listed, name } from '@ledger/rulebook';

/**
 * The key that a resource or a saved roll has on a sheet, which every spelling of its name shares: "Long Sword" and
 * `long_sword` give `long-sword`. Unlike an id it may be in any script. A name with no letter or digit gives none.
 */
export function keyOf(typed: string): string | undefined {
  const key = typed
    .normalize('NFKD')
    .replace(/(?<=\p{Script=Latin})\p{M}+|['’\p{Variation_Selector}]/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, '-')
    .replace(/^-|-$/g, '');
  return key === '' ? undefined : key;
}

/** The input field for the name of a resource or a saved roll. */
export const keyedName: FieldType = {
  ...name,
  validate(value) {
    const error = name.validate(value);
    if (error !== undefined) return error;
    const key = keyOf(String(value));
    if (key === 'constructor') return 'must not be the reserved word "constructor"';
    return key === undefined ? 'must hold a letter or a digit' : undefined;
  },
};

/** The key of a name that has passed {@link keyedName}'s validation. */
export const keyFor = (checked: string): string => keyOf(checked) ?? checked;

/** Entries sorted by key, since a database may reorder an object's keys. */
export const byKey = <T>(things: Keyed<T>): [string, T][] =>
  Object.entries(things).sort(([a], [b]) => (a < b ? -1 : 1));

/** "gold and arrows", for a refusal that says what there is. */
export const namesIn = (things: Keyed<{ readonly name: string }>): string =>
  listed(byKey(things).map(([, { name }]) => name));

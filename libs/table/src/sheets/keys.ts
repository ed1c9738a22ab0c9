import { type FieldType, type Keyed, listed, lookup, name, refuse, type Rules } from '@ledger/rulebook';
import { distinctNames } from '../rule-changes.js';

export const REFUSALS = ['name-taken'] as const;

type Named = Keyed<{ readonly name: string }>;

/**
 * The letters and digits of a name, which every spelling of it shares: "Long Sword" and `long_sword` give `long-sword`.
 * Unlike an id it may be in any script. A name with no letter or digit gives none.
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

/** A dash is a minus where it stands before a number or a die and joins it to no word, or where it ends the name. */
const MINUS =
  /(?<![\p{L}\p{N}\p{M}])[-−–](?=\d|d\d| (?:\d*d)?\d+(?![\p{L}\p{N}]))|−|(?<=[\p{L}\p{N}\p{M}])-$/gu;
const WORD_OR_SYMBOL = /(?:[\p{L}\p{N}\p{M}]|(?<=\d)[./](?=\d))+|[\p{So}\p{Sm}\p{Sc}#%*]/gu;

/** Like {@link keyOf}, but with all that tells two names apart: "Épée +1" gives `épée-plus-1`. */
function spell(typed: string): string {
  const text = typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’\p{Variation_Selector}]/gu, '')
    .replaceAll('⁄', '/')
    .replace(MINUS, ' minus ')
    .replaceAll('+', ' plus ');
  return text.match(WORD_OR_SYMBOL)?.join('-') ?? '';
}

const dropAccents = (spelt: string) =>
  spelt
    .normalize('NFD')
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
    .normalize('NFC');

/** The key for a name that a sheet does not have yet. */
export const newKey = (typed: string): string => dropAccents(spell(typed));

/**
 * The key of the thing that a name or a key means, if the sheet has it. Accents may be left off, but those that are typed
 * count. It goes by the stored names, since "Axe +1" may be kept under `axe-1`, as rules version 2 kept it.
 */
export function findKey(things: Named, typed: string): string | undefined {
  const spelt = spell(typed);
  if (lookup(things, spelt)?.name === typed) return spelt;
  return keyFinder(things)(typed);
}

/** {@link findKey} for trying many names on one sheet. */
export function keyFinder(things: Named): (typed: string) => string | undefined {
  const spellings = byKey(things).map(([key, { name }]) => {
    const theirs = spell(name);
    return { key, theirs, unaccented: dropAccents(theirs) };
  });
  return (typed) => {
    const spelt = spell(typed);
    const found =
      spellings.find(({ theirs }) => theirs === spelt) ??
      spellings.find(({ key }) => key === typed) ??
      spellings.find(({ unaccented }) => unaccented === spelt);
    return found?.key;
  };
}

function findFreeKey(things: Named, typed: string): string {
  const stem = newKey(typed);
  let key = stem;
  for (let number = 2; lookup(things, key); number++) key = `${stem}_${number}`;
  return key;
}

/** The key under which a sheet has a thing of this name, or would keep a new one. */
export const chooseKey = ({ rules }: { readonly rules: Rules }, things: Named, typed: string): string =>
  rules.has(distinctNames) ? (findKey(things, typed) ?? findFreeKey(things, typed)) : keyFor(typed);

/** The key for something that is meant to be new. It is refused if the sheet has that name, accents and all. */
export function claimKey(owner: string, things: Named, typed: string): string {
  const taken = Object.values(things).find(({ name }) => spell(name) === spell(typed));
  if (taken) refuse('name-taken', `${owner} already has ${taken.name}. Change that, or choose another name.`);
  return findFreeKey(things, typed);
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

/** {@link keyOf} for a name that has passed {@link keyedName}'s validation. */
export const keyFor = (checked: string): string => keyOf(checked) ?? checked;

/** Entries sorted by key, since a database may reorder an object's keys. */
export const byKey = <T>(things: Keyed<T>): [string, T][] =>
  Object.entries(things).sort(([a], [b]) => (a < b ? -1 : 1));

/** "gold and arrows", for a refusal that says what there is. */
export const namesIn = (things: Named): string => listed(byKey(things).map(([, { name }]) => name));

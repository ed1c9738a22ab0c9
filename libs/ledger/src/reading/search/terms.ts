import {
  ADMIN,
  campaign,
  CUSTOM_RECORDED,
  customPatternOf,
  isId,
  isRecord,
  type Names,
  type RecordedEvent,
  type Rulebook,
} from '@ledger/rulebook';
import { type Entry, noteOf } from '../../format/entry.js';
import { continuesImport } from '../imported.js';
import type { Reader } from '../reader.js';
import { isAmong, isNumber, isUnspaced, splitWords } from './words.js';

/** A condition lists terms, one of which an entry must have. A term that ends in `*` stands for all that start so. */
export type Condition = readonly string[];

/** The terms that are not words. Each starts with a sign, which no word does. */
export const terms = {
  type: (type: string) => `:${type}`,
  /** An event that holds this id, anywhere in its data. */
  id: (id: string) => `#${isId(id) ? id : ''}`,
  sender: (member: string) => `@${member}`,
  command: (name: string) => `/${name}`,
  /** An entry that does more than continue an import. */
  played: '!played',
  // Sentences use today's names, so these two record whom a sentence names. A search works out whose name has a word.
  character: (id: string) => `&${id}`,
  member: (id: string) => `%${id}`,
};

/** The characters of those terms that are neither letters nor digits. */
export const SIGNS = ':#@/!&%._-';

/** Fields that hold what someone typed, which is no id even where it looks like one. */
const FREE_TEXT = new Set(['text', 'reason', 'label', 'title', 'formula', 'entropy']);

function collectIds(value: unknown, ids: string[]): string[] {
  if (typeof value === 'string') {
    if (isId(value) && value === value.toLowerCase()) ids.push(value);
  } else if (Array.isArray(value)) for (const item of value) collectIds(item, ids);
  else if (isRecord(value))
    for (const field in value) if (!FREE_TEXT.has(field)) collectIds(value[field], ids);
  return ids;
}

/** The ids that an event mentions, of things of any kind. A custom event's own data is another program's, and has none of ours. */
export const mentionedIds = ({ type, data }: RecordedEvent): string[] =>
  collectIds(type === CUSTOM_RECORDED && isRecord(data) ? { ...data, data: null } : data, []);

/** The term that finds a type. A family of custom ones cannot be listed, so it is looked for among all custom events. */
export const typeTerm = (type: string): string => terms.type(type.endsWith('*') ? CUSTOM_RECORDED : type);

/** A run of a script with no spaces is found by each of its letters. */
function wordTerms(text = ''): string[] {
  const words = splitWords(text);
  return words.some(isUnspaced)
    ? words.flatMap((word) => (isUnspaced(word) ? Array.from(word) : word))
    : words;
}

export function eventTerms(event: RecordedEvent, rulebook: Rulebook, titles: Names): string[] {
  const found = [terms.type(event.type), ...mentionedIds(event).map(terms.id)];
  const custom = customPatternOf(event);
  if (custom !== undefined) found.push(terms.type(custom));
  // The id's own words are found too, since it stands in for a name that has been undone.
  const noting = (term: (id: string) => string) => (id: string) => (found.push(term(id)), id);
  const names = { ...titles, character: noting(terms.character), member: noting(terms.member) };
  return wordTerms(rulebook.events.get(event.type)?.text(event.data, names)).concat(found);
}

export function commandTerms(entry: Entry, rulebook: Rulebook): string[] {
  const { command } = entry;
  const found = [terms.sender(command.by), terms.command(command.name), ...wordTerms(noteOf(entry))];
  return continuesImport(entry, rulebook) ? found : [...found, terms.played];
}

/** When more names than this have a word, any name will do for a first sifting. */
const MOST_NAMES = 100;

/** The conditions for an entry to have all of some words, in its text or in the names that it is shown with today. */
export function wordConditions(
  { rulebook, history, viewerFilter }: Reader,
  words: readonly string[],
): Condition[] {
  const today = viewerFilter.head.state;
  const names = rulebook.namesIn(today);
  // The GM's sentences name hidden NPCs too. These terms only choose which entries to look at, so they tell nobody else.
  const allNames = rulebook.namesIn(today, rulebook.castOf(today, ADMIN));
  const everyone = [
    ...Array.from(history.characterIds, (id) => ({
      term: terms.character(id),
      name: splitWords(`${names.character(id)} ${allNames.character(id)}`),
    })),
    ...[ADMIN.id, ...Object.keys(campaign.of(today).members)].map((id) => ({
      term: terms.member(id),
      name: splitWords(names.member(id)),
    })),
  ];
  return words.flatMap((word) => {
    const named = everyone.filter(({ name }) => isAmong(word, name)).map(({ term }) => term);
    const inNames = named.length > MOST_NAMES ? [terms.character('*'), terms.member('*')] : named;
    const inText = isUnspaced(word) ? new Set(word) : [isNumber(word) ? word : `${word}*`];
    return Array.from(inText, (term) => [term, ...inNames]);
  });
}

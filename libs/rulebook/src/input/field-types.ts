import { isBoolean, isIn, isInt, isString, matches, maxLength } from 'class-validator';
import { formulaFault, hasSecretPrefix } from '../deciding/formulas.js';
import { ID_PATTERN, isId, MAX_ID_LENGTH } from '../ids.js';
import { listed } from '../phrases.js';
import { REFERS_TO } from '../shapes.js';
import type { FieldType } from './field.js';
import { secretPrefixes } from './rule-changes.js';

export const TEXT_LIMITS = { name: 200, line: 1000, prose: 20_000 } as const;

/** Control characters other than tab and newline, and halves of surrogate pairs, which canonical JSON cannot hold. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\p{Cs}]/u;

const whenText = (tidy: (text: string) => string) => (value: unknown) =>
  isString(value) ? tidy(value) : value;

const lowerCase = whenText((typed) => typed.trim().toLowerCase());

/** No script puts this many marks on one letter, and sorting a longer run takes time that grows with its square. */
const RUN_OF_MARKS = /(?<!\p{M})\p{M}{65}/u;

/** Text in its composed form (NFC), so that one name has one spelling. Text that is too costly to compose stays as it is. */
export const composed = (text: string): string => (RUN_OF_MARKS.test(text) ? text : text.normalize('NFC'));

/** Composing joins at most four characters into one, and a character is at most two UTF-16 units. */
const MOST_SHRINKING = 8;

function text(max: number, tidy: (text: string) => string): FieldType {
  return {
    schema: () => ({ type: 'string', minLength: 1, maxLength: max }),
    clean: whenText((typed) => {
      const tidied = tidy(typed).trim();
      return tidied.length > max * MOST_SHRINKING ? tidied : composed(tidied);
    }),
    fault(value) {
      if (!isString(value)) return 'must be text';
      if (value === '') return 'must not be blank';
      if (!maxLength(value, max)) return `must be at most ${max} characters long`;
      return matches(value, UNPRINTABLE) ? 'must not hold control characters or broken Unicode' : undefined;
    },
  };
}

/** One line of text, in any script. */
export const line = (max: number = TEXT_LIMITS.line): FieldType =>
  text(max, (typed) => typed.replace(/[ \t\r\n]+/g, ' '));

export const name = line(TEXT_LIMITS.name);

/** Text that may run to several paragraphs. */
export const prose = text(TEXT_LIMITS.prose, (typed) => typed.replace(/\r\n?/g, '\n'));

export const id: FieldType = {
  schema: () => ({
    type: 'string',
    pattern: ID_PATTERN.source.replaceAll('a-z', 'A-Za-z'),
    maxLength: MAX_ID_LENGTH,
  }),
  clean: lowerCase,
  fault(value) {
    if (isString(value) && isId(value)) return undefined;
    if (value === 'constructor') return 'must not be the reserved word "constructor"';
    return `must be an id: up to ${MAX_ID_LENGTH} Latin letters, digits, hyphens or underscores, starting with a letter or digit`;
  },
};

/** The id of an item in a collection, named by its path: `characters`, `members`, `trump/cards`. Forms offer a picker. */
export const idIn = (collection: string): FieldType => ({
  ...id,
  schema: () => ({ ...id.schema(), [REFERS_TO]: collection }),
});

export const characterId = idIn('characters');

/** Spaces are allowed because a query string turns the plus of "+5" into one. */
const WHOLE_NUMBER = /^\s*[+-]?\d+\s*$/;

export function whole(min: number, max: number): FieldType {
  return {
    schema: () => ({ type: 'integer', minimum: min, maximum: max }),
    clean: (value) => (value === 0 ? 0 : value), // -0 would not survive being stored
    fromText: (typed) => (WHOLE_NUMBER.test(typed) ? Number(typed) : typed),
    fault(value) {
      if (isString(value) && WHOLE_NUMBER.test(value))
        return `must be a whole number from ${min} to ${max}, written without quotes`;
      const fits = isInt(value) && Number(value) >= min && Number(value) <= max;
      return fits ? undefined : `must be a whole number from ${min} to ${max}`;
    },
  };
}

/** An entry's number, or a position in a ledger. */
export const seq = (min = 1): FieldType => whole(min, Number.MAX_SAFE_INTEGER);

/** A skill total or a modifier. */
export const bonus = whole(-1000, 1000);

export const flag: FieldType = {
  schema: () => ({ type: 'boolean' }),
  fromText: (typed) => (/^(true|1)$/i.test(typed) ? true : /^(false|0)$/i.test(typed) ? false : typed),
  fault: (value) => (isBoolean(value) ? undefined : 'must be true or false'),
};

/** One of some lower-case words. "Basic Tricks" and `basic_tricks` are read as `basic-tricks`. */
export function oneOf(words: readonly string[]): FieldType {
  return {
    schema: () => ({ type: 'string', enum: words }),
    clean: whenText((typed) =>
      typed
        .trim()
        .toLowerCase()
        .replace(/[\s_]+/g, '-'),
    ),
    fault: (value) => (isIn(value, words) ? undefined : `must be ${listed(words, 'or')}`),
  };
}

const formulaText = line();

/** As {@link formula}, for a command that honours a secret prefix such as `/gmroll`. */
export const secretableFormula: FieldType = {
  ...formulaText,
  schema: () => ({ ...formulaText.schema(), examples: ['1d20+5'] }),
  faultUnderRules: (value, context) => formulaFault(String(value), context),
};

export const CANNOT_BE_SECRET = 'cannot be rolled in secret, as the sheet shows the change; drop the prefix';

/**
 * Dice notation, kept as typed. What it means depends on the rules version and the dice dialect. A secret prefix is
 * refused, so that no command can overlook one.
 */
export const formula: FieldType = {
  ...secretableFormula,
  faultUnderRules: (value, context) =>
    formulaFault(String(value), context) ??
    (context.rules.has(secretPrefixes) && hasSecretPrefix(String(value), context)
      ? CANNOT_BE_SECRET
      : undefined),
};

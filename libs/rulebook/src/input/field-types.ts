import * as cv from 'class-validator';
import { validateFormula, hasSecretPrefix } from '../deciding/formulas.js';
import { ID_PATTERN, MAX_ID_LENGTH } from '../ids.js';
import { listed } from '../phrases.js';
import { REFERS_TO } from '../shapes.js';
import { allOf, stock } from './constraints.js';
import type { FieldType } from './field.js';
import { secretPrefixes } from './rule-changes.js';

export const TEXT_LIMITS = { name: 200, line: 1000, passage: 2000, prose: 20_000 } as const;

/** No control character but tab and newline, and no half of a surrogate pair, which canonical JSON cannot hold. */
const PRINTABLE = /^(?:[\t\n]|[^\p{Cc}\p{Cs}])*$/u;

const matching = (pattern: RegExp, message: string) =>
  stock<[RegExp]>(cv.Matches, cv.matches, message, pattern);

const whenText = (tidy: (text: string) => string) => (value: unknown) =>
  typeof value === 'string' ? tidy(value) : value;

/** More combining marks than any script puts on one letter. Normalising such a run takes quadratic time. */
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
    validate: allOf(
      stock(cv.IsString, cv.isString, 'must be text'),
      stock(cv.IsNotEmpty, cv.isNotEmpty, 'must not be blank'),
      stock(cv.MaxLength, cv.maxLength, `must be at most ${max} characters long`, max),
      matching(PRINTABLE, 'must not hold control characters or broken Unicode'),
    ),
  };
}

/** One line of text, in any script. */
export const line = (max: number = TEXT_LIMITS.line): FieldType =>
  text(max, (typed) => typed.replace(/[ \t\r\n]+/g, ' '));

export const name = line(TEXT_LIMITS.name);

const paragraphs = (max: number) => text(max, (typed) => typed.replace(/\r\n?/g, '\n'));

/** Text that may run to several paragraphs. */
export const prose = paragraphs(TEXT_LIMITS.prose);

/** The same, and short enough to keep in the state. */
export const passage = paragraphs(TEXT_LIMITS.passage);

const NOT_AN_ID = `must be an id: up to ${MAX_ID_LENGTH} Latin letters, digits, hyphens or underscores, starting with a letter or digit`;

export const id: FieldType = {
  schema: () => ({
    type: 'string',
    pattern: ID_PATTERN.source.replaceAll('a-z', 'A-Za-z'),
    maxLength: MAX_ID_LENGTH,
  }),
  clean: whenText((typed) => typed.trim().toLowerCase()),
  validate: allOf(
    stock(cv.MaxLength, cv.maxLength, NOT_AN_ID, MAX_ID_LENGTH),
    matching(ID_PATTERN, NOT_AN_ID),
    stock(cv.NotEquals, cv.notEquals, 'must not be the reserved word "constructor"', 'constructor'),
  ),
};

/** The id of an item in a collection, named by its path: `characters`, `members`, `trump/cards`. Forms offer a picker. */
export const idIn = (collection: string): FieldType => ({
  ...id,
  schema: () => ({ ...id.schema(), [REFERS_TO]: collection }),
});

export const characterId = idIn('characters');

/** A whole number as text. Spaces are allowed because a query string turns the plus of "+5" into one. */
const WHOLE_NUMBER = /^\s*[+-]?\d+\s*$/;

export function whole(min: number, max: number): FieldType {
  const message = `must be a whole number from ${min} to ${max}`;
  const withHint = (value: unknown) =>
    typeof value === 'string' && WHOLE_NUMBER.test(value) ? `${message}, written without quotes` : message;
  return {
    schema: () => ({ type: 'integer', minimum: min, maximum: max }),
    clean: (value) => (value === 0 ? 0 : value), // -0 would not survive being stored
    fromText: (typed) => (WHOLE_NUMBER.test(typed) ? Number(typed) : typed),
    validate: allOf(
      stock(cv.IsInt, cv.isInt, withHint),
      stock(cv.Min, cv.min, message, min),
      stock(cv.Max, cv.max, message, max),
    ),
  };
}

/** An entry's number, or a position in a ledger. */
export const seq = (min = 1): FieldType => whole(min, Number.MAX_SAFE_INTEGER);

/** A skill total or a modifier. */
export const bonus = whole(-1000, 1000);

export const flag: FieldType = {
  schema: () => ({ type: 'boolean' }),
  fromText: (typed) => (/^(true|1)$/i.test(typed) ? true : /^(false|0)$/i.test(typed) ? false : typed),
  validate: stock(cv.IsBoolean, cv.isBoolean, 'must be true or false'),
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
    validate: stock(cv.IsIn, cv.isIn, `must be ${listed(words, 'or')}`, words),
  };
}

const formulaText = line();

/** As {@link formula}, for a command that honours a secret prefix such as `/gmroll`. */
export const secretableFormula: FieldType = {
  ...formulaText,
  schema: () => ({ ...formulaText.schema(), examples: ['1d20+5'] }),
  validateUnderRules: (value, context) => validateFormula(String(value), context),
};

export const CANNOT_BE_SECRET = 'cannot be rolled in secret, as the sheet shows the change; drop the prefix';

/**
 * Dice notation, kept as typed. What it means depends on the rules version and the dice dialect. A secret prefix is
 * refused, so that no command can overlook one.
 */
export const formula: FieldType = {
  ...secretableFormula,
  validateUnderRules: (value, context) =>
    validateFormula(String(value), context) ??
    (context.rules.has(secretPrefixes) && hasSecretPrefix(String(value), context)
      ? CANNOT_BE_SECRET
      : undefined),
};

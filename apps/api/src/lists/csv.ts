import { Readable } from 'node:stream';
import { paced } from '@ledger/ledger';
import { REORDERS } from '@ledger/rulebook';
import { type Options, stringify } from 'csv-stringify/sync';

/** A spreadsheet runs a cell that starts with one of these. Some read full-width signs as plain ones. */
const SIGN = '[=+\\-@＝＋－＠]';
/** What some skip before the sign. */
const BLANK = String.raw`[\s\p{Cf}"]`;
const SEPARATOR = String.raw`[,;|\t\n\v\f\r\x85\u2028\u2029]`;
/** After a space or a colon, a lone sign and a signed number are no formulas, which spares "1d20 + 5" and "at -2". */
const HARMLESS = String.raw`${SIGN}(?:\d+(?:\.\d+)?[.,:;)]*)?(?: |$)`;

/**
 * Each sign that may come to start a cell. Quotes protect a field only if the file is split at commas. Split at anything
 * else, as at semicolons in much of Europe, a cell may start at any separator within the field. It finds the sign
 * first, so that a long run of blanks is not searched from each of its places.
 */
const FORMULA_SIGN = new RegExp(
  `${SIGN}(?:(?<=(?:^|${SEPARATOR})${BLANK}*.)|(?<=[ :][\\p{Cf}"]*(?!${HARMLESS}).))`,
  'gu',
);

const asText = (text: string) => text.replace(FORMULA_SIGN, "'$&").replace(/^[\t\r]/, "'$&");

const OPTIONS: Options = {
  record_delimiter: 'windows',
  // Left alone, the library quotes only for a comma, a quote or a whole CRLF. Spreadsheets split at all of these too.
  quoted_match: /[\n\v\f\r\x85\u2028\u2029\t;|]/,
  cast: { boolean: String, string: asText, object: jsonOf },
};

const CHUNK_LENGTH = 32 * 1024;

const EVERY_REORDERING = new RegExp(REORDERS, 'gu');
const JSON_STRING = /"(?:[^"\\]|\\.)*"/g;

function escaped(text: string): string {
  return text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** JSON must still give the same data, so what would reorder it or start a formula is written as an escape. */
function jsonOf(data: unknown): string {
  return JSON.stringify(data)
    .replace(JSON_STRING, (string) => `"${string.slice(1, -1).replace(FORMULA_SIGN, escaped)}"`)
    .replace(EVERY_REORDERING, escaped);
}

/** The stream reads items only as fast as its own reader takes the rows. */
export function asCsv<T>(
  columns: readonly string[],
  items: AsyncIterable<T>,
  rowOf: (item: T) => unknown[],
): Readable {
  async function* chunks() {
    // Excel takes a file for UTF-8 only if it starts with a byte order mark.
    yield stringify([[...columns]], { ...OPTIONS, bom: true });
    let chunk = '';
    for await (const item of paced(items)) {
      chunk += stringify([rowOf(item)], OPTIONS);
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = '';
    }
    if (chunk) yield chunk;
  }
  return Readable.from(chunks(), { objectMode: false });
}

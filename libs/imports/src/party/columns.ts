import { badFile } from '../files/refusals.js';
import { type Row, parseCsv, SEPARATORS } from './cells.js';

const HP = '(?:hps?|hit ?points?|health)(?: hp)?';
const qualified = (how: string) => new RegExp(`^(?:(?:${how})(?: ?${HP})?|${HP} ?(?:${how}))$`);

/** The known columns, each with a pattern for its header after {@link toPlainWords}. */
const MEANINGS = {
  name: /^(?:(?:character|char|pc|npc|monster|hero|full)s? ?name|name|character|char|pc|npc|monster|hero)$/,
  kind: /^(?:(?:character )?(?:kind|type)|pc (?:or )?npc|is npc)$/,
  player: /^(?:players?(?: ?name)?|played by|owner)$/,
  hitPoints: new RegExp(`^${HP}(?: (?:current|cur) max)?$`),
  max: qualified('max|maximum|total'),
  current: qualified('current|cur|curr|now|remaining|left'),
  temporary: qualified('temp|temporary'),
  xp: /^(?:(?:total|current) )?(?:xp|exp|experience)(?: ?points)?(?: xp)?$/,
  level: /^(?:(?:character|char|total) ?)?(?:level|lvl|lv)$/,
};
export type Meaning = keyof typeof MEANINGS;

const COIN =
  /^(pp|gp|ep|sp|cp|platinum|gold|electrum|silver|copper|coins?|money)(?: (?:pieces?|coins?))?(?: [pgesc]p)?$/;

/** "Max. HP", `max_hp` and `MaxHP` all give "max hp". */
export function toWords(header: string): string {
  return header
    .slice(0, 200)
    .normalize('NFKC')
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/['’]s\b/g, '')
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim();
}

/** A header's words without their accents, to compare with the headers that are known. */
export const toPlainWords = (header: string): string =>
  toWords(header).normalize('NFD').replace(/\p{M}/gu, '');

export function findMeaning(header: string): Meaning | undefined {
  const words = toPlainWords(header);
  // "Total" alone could be a total of anything.
  if (words === 'total') return undefined;
  return (Object.keys(MEANINGS) as Meaning[]).find((meaning) => MEANINGS[meaning].test(words));
}

export interface Column {
  readonly index: number;
  readonly header: string;
  readonly meaning: Meaning | undefined;
  /** The resource that it holds, if it is a column of coins. */
  readonly coin: string | undefined;
}

const HEADER_WITHIN = 50;
export const MOST_COLUMNS = 256;

const hasNumber = (cells: readonly string[]) => cells.some((cell) => /^\d/.test(cell));

/** Scores how much a row looks like the header: 0 without a name column, and more for each known column. */
function scoreAsHeader({ cells }: Row): number {
  const meanings = cells.slice(0, MOST_COLUMNS).map(findMeaning);
  if (!meanings.includes('name')) return 0;
  const known = new Set(meanings.filter(Boolean)).size;
  // "PC" may head the names. Beside numbers it is more likely a kind, in the row of a character called Max, say.
  const isKind = !toPlainWords(cells[meanings.indexOf('name')] ?? '').includes('name');
  if (isKind && hasNumber(cells)) return known === 1 ? 0 : 1;
  return known * MOST_COLUMNS + cells.slice(0, MOST_COLUMNS).filter(Boolean).length;
}

/** Finds the separator and the header together, since a title above the header may have any punctuation. */
export function findHeader(text: string): { separator: string; header: Row } | undefined {
  const stated = /^"?sep=(.)"?[\r\n]/i.exec(text)?.[1];
  let best: { separator: string; header: Row; score: number } | undefined;
  for (const separator of stated === undefined || stated === '"' ? SEPARATORS : [stated]) {
    for (const header of parseCsv(text, separator, HEADER_WITHIN)) {
      const score = scoreAsHeader(header);
      if (score > (best?.score ?? 0)) best = { separator, header, score };
    }
  }
  return best;
}

/** Whether a row among the characters is a header too. The test is stricter than for the first, since a mistake loses a character. */
export function isLaterHeader({ cells }: Row, earlier: Row): boolean {
  if (!cells.some((cell) => /name|char|pc|hero|monster/i.test(cell)) || hasNumber(cells)) return false;
  const meanings = cells.slice(0, MOST_COLUMNS).map(findMeaning);
  const names = cells.filter((_, index) => meanings[index] === 'name');
  if (names.some((name) => /name/i.test(name))) return true;
  const hasNumbersBelow = meanings.some((one) => one === 'hitPoints' || one === 'xp' || one === 'level');
  return names.length > 0 && (hasNumbersBelow || cells.join() === earlier.cells.join());
}

/** `below` is the next row, which may split a merged "HP" into "Current" and "Max". */
export function readColumns({ cells, number }: Row, below: Row | undefined): Column[] {
  if (cells.slice(MOST_COLUMNS).some(Boolean))
    badFile(`The header in row ${number} has more than ${MOST_COLUMNS} columns.`, number);
  const headers = cells.slice(0, MOST_COLUMNS);
  if (below?.cells[headers.findIndex((header) => findMeaning(header) === 'name')] === '') {
    for (const [index, part] of below.cells.slice(0, headers.length).entries())
      if (['max', 'current', 'temporary'].includes(findMeaning(part) ?? '')) headers[index] = part;
  }
  // Beside "Character", a plain "Name" is the player's.
  const words = headers.map(toPlainWords);
  const namesPlayer = words.includes('character') && !words.some((header) => MEANINGS.player.test(header));
  const names = headers.filter((header) => findMeaning(header) === 'name').length;
  const chooseMeaning = (index: number): Meaning | undefined => {
    if (namesPlayer && words[index] === 'name') return 'player';
    // Beside the names, "NPC" is a column of ticks, and "Monster" says what sort of creature each is.
    if (names > 1 && words[index] === 'npc') return 'kind';
    return names > 1 && words[index] === 'monster' ? undefined : findMeaning(headers[index] ?? '');
  };
  const columns = headers.map((header, index) => ({
    index,
    header,
    meaning: chooseMeaning(index),
    coin: COIN.exec(words[index] ?? '')?.[1],
  }));
  const identify = ({ meaning, coin, index }: Column) => meaning ?? coin ?? words[index];
  for (const column of columns) {
    const twin = columns.find((other) => identify(other) === identify(column));
    if (twin && twin !== column && (column.meaning ?? column.coin))
      badFile(
        `In row ${number}, the columns "${twin.header}" and "${column.header}" mean the same. Remove one.`,
        number,
      );
  }
  return columns;
}

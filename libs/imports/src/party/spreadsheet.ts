import { TEXT_LIMITS } from '@ledger/rulebook';
import { IMPORTED_NUMBERS, MAX_STATS, MOST_COINS, statName } from '@ledger/table';
import { badFile, fileTooLarge, type Skipped, unknownFormat } from '../files/refusals.js';
import { oneLine } from '../files/values.js';
import { PARTY_LIMITS } from '../limits.js';
import { type Row, parseCsv } from './cells.js';
import {
  type Column,
  readColumns,
  findHeader,
  type Meaning,
  findMeaning,
  toPlainWords,
  toWords,
} from './columns.js';
import { findHidingTest, isTheGm, type Kind, parseKind, parseTick } from './kinds.js';
import { parseAmount, isBlank } from './numbers.js';
import { type FoundCharacter, INSTEAD, type Party } from './party.js';
import { type TableRow, splitTables } from './tables.js';

const SUMMARY = /^((grand|sub|party) ?)?(totals?|sum|average)$/;

/** Such as #REF! or #DIV/0!. */
const SPREADSHEET_ERROR = /^#[A-Z/0]+[!?]?$/;

const quoted = (text: string) => `"${oneLine(text, 40) ?? ''}"`;

function readCell({ cells }: Row, column: Column | undefined): string | undefined {
  const cell = column && cells[column.index];
  return cell === undefined || isBlank(cell) ? undefined : cell;
}

function badCell(row: Row, { header, index }: Column, problem: string): never {
  const detail = `In row ${row.number}, ${quoted(header)} is ${quoted(row.cells[index] ?? '')}, which ${problem}.`;
  return badFile(detail, row.number);
}

type Range = readonly [min: number, max: number];

function readWhole(row: Row, column: Column, [min, max]: Range, text = readCell(row, column)) {
  if (text === undefined) return undefined;
  const { value = NaN, unit = '' } = parseAmount(text.trim()) ?? {};
  if (!Number.isInteger(value) || value < min || value > max)
    badCell(row, column, `must be a whole number from ${min} to ${max}`);
  const { coin = '' } = column;
  const namesAMetal = /^(.p$|pl|g|el|s|cop)/.test(coin);
  if (namesAMetal && /^[pgesc]p$/.test(unit) && unit[0] !== coin[0]) badCell(row, column, 'is another coin');
  return value;
}

/** A spreadsheet whose columns are known, read a row at a time. */
class Sheet {
  readonly skipped: Skipped[] = [];
  private readonly known: Partial<Record<Meaning, Column>> = {};
  private readonly stats = new Map<string, Column>();
  private readonly hiding = new Map<Column, (cell: string) => boolean>();
  private readonly rows: readonly TableRow[];
  /** Whether the column of kinds has only ticks and blanks. A blank then means a player character. */
  private readonly marksOnlyNpcs: boolean;

  constructor(
    private readonly columns: readonly Column[],
    rows: readonly TableRow[],
  ) {
    for (const column of columns) if (column.meaning) this.known[column.meaning] = column;
    if (columns.filter(({ coin }) => coin).length > MOST_COINS)
      badFile(`The header has more than ${MOST_COINS} columns of coins.`);
    this.rows = rows.filter((row) => this.isCharacter(row));
    // "Type" may be a creature's type, such as Undead.
    const { kind } = this.known;
    if (kind && toPlainWords(kind.header) === 'type' && !this.readColumn(kind).some(parseKind))
      delete this.known.kind;
    // A column that lists kinds counts under any header, since an NPC taken for a player character would be published.
    const kinds = columns.find((column) => !column.meaning && this.listsKinds(column));
    if (kinds) this.known.kind ??= kinds;
    const marks = this.known.kind ? this.readColumn(this.known.kind) : [];
    this.marksOnlyNpcs = marks.length > 0 && marks.every((cell) => parseTick(cell) === 'npc');
    const used = new Set(Object.values(this.known));
    for (const column of columns) {
      const hides = findHidingTest(column.header, this.readColumn(column));
      if (hides) this.hiding.set(column, hides);
      else if (column.coin) this.checkOneCoin(column);
      else if (!used.has(column)) this.findStat(column);
    }
    this.checkUpright();
  }

  characters(): FoundCharacter[] {
    return this.rows.map((row) => {
      const { name, player, xp, level } = this.known;
      const coins = this.columns.flatMap((column) => {
        const amount = column.coin ? readWhole(row, column, IMPORTED_NUMBERS.resource) : undefined;
        return amount === undefined ? [] : [[column.coin ?? '', amount] as const];
      });
      const called = oneLine(name && row.cells[name.index], 2 * TEXT_LIMITS.name) ?? '';
      if (name && called.length > TEXT_LIMITS.name)
        badCell(row, name, `is over ${TEXT_LIMITS.name} characters long`);
      const playedBy = oneLine(readCell(row, player), TEXT_LIMITS.name);
      return {
        where: `row ${row.number}`,
        name: called,
        ...this.readKind(row),
        player: playedBy !== undefined && isTheGm(playedBy) ? undefined : playedBy,
        ...this.readHitPoints(row),
        xp: xp && readWhole(row, xp, IMPORTED_NUMBERS.xp),
        level: level && readWhole(row, level, IMPORTED_NUMBERS.level),
        stats: this.readStats(row),
        resources: Object.fromEntries(coins),
      };
    });
  }

  private isCharacter(row: Row): boolean {
    const { name: column } = this.known;
    const name = oneLine(column && row.cells[column.index], TEXT_LIMITS.name) ?? '';
    const where = `row ${row.number}`;
    // A rule under the header, the header of a second page, or the end of a block of Markdown.
    if (row.cells.every((cell) => /^[-=:_`]*$/.test(cell)) || name === column?.header) return false;
    if (row.cells.slice(this.columns.length).some(Boolean)) {
      const hint = 'Put quotation marks around a cell that holds the separator, as in "1,200"';
      badFile(`Row ${row.number} has more cells than the header. ${hint}.`, row.number);
    }
    if (name === '') this.skipped.push({ where, why: 'It has no name' });
    else if (SUMMARY.test(toWords(name))) this.skipped.push({ where, why: 'It sums up the other rows' });
    else return true;
    return false;
  }

  private readColumn(column: Column): string[] {
    return this.rows.flatMap((row) => readCell(row, column) ?? []);
  }

  private listsKinds(column: Column): boolean {
    const cells = this.readColumn(column);
    return cells.every(parseKind) && cells.some((cell) => parseKind(cell) === 'npc');
  }

  /** A column called "Money" becomes one resource, in which silver would count as gold. */
  private checkOneCoin(column: Column): void {
    let first: string | undefined;
    for (const row of this.rows) {
      const unit = parseAmount(readCell(row, column) ?? '')?.unit ?? '';
      if (!/^([pgesc]p|platinum|gold|electrum|silver|copper)$/.test(unit)) continue;
      if (unit[0] !== (first ??= unit[0]))
        badCell(row, column, 'is another coin than those above it. Give each coin a column');
    }
  }

  private checkUpright(): void {
    const { name, ...others } = this.known;
    if (!name || Object.keys(others).length > 0) return;
    const row = this.rows.find((one) =>
      /^(hitPoints|xp|level)$/.test(findMeaning(readCell(one, name) ?? '') ?? ''),
    );
    if (row) badCell(row, name, 'is a header. Give each character a row, by pasting the cells transposed');
  }

  private findStat(column: Column): void {
    const filled = this.readColumn(column);
    if (filled.length === 0) return;
    const cells = filled.filter((cell) => !SPREADSHEET_ERROR.test(cell));
    // "Speed (ft)" is `speed`.
    const header = column.header.slice(0, 200).normalize('NFKC');
    const words = toWords(header.replace(/(?<=\S) ?\((ft|m|lbs?|kg)\.?\)$/i, ''));
    const stat = words.replace(/ (?=\d)/g, '').replaceAll(' ', '-');
    const skip = (why: string) =>
      this.skipped.push({ where: `column ${column.header ? quoted(column.header) : column.index + 1}`, why });
    if (cells.length === 0) skip('It holds only errors of the spreadsheet');
    else if (cells.filter(parseAmount).length * 2 < cells.length) skip('It does not hold numbers');
    else if (statName.validate(stat) !== undefined)
      skip("Its header cannot be a stat's name, which starts with a letter");
    else if (this.stats.has(stat)) skip('An earlier column has the same header');
    else if (this.stats.size === MAX_STATS) skip(`A sheet has at most ${MAX_STATS} stats`);
    else this.stats.set(stat, column);
  }

  private readStats(row: Row): Record<string, number> {
    const stats = [...this.stats].flatMap(([stat, column]) => {
      const cell = readCell(row, column);
      if (cell === undefined) return [];
      if (SPREADSHEET_ERROR.test(cell)) badCell(row, column, 'is an error of the spreadsheet');
      const { value = NaN } = parseAmount(cell) ?? {};
      if (Number.isInteger(value) && Math.abs(value) <= IMPORTED_NUMBERS.stat[1])
        return [[stat, value] as const];
      const where = `row ${row.number}, column ${quoted(column.header)}`;
      this.skipped.push({ where, why: `${quoted(cell)} is not a whole number that a stat can hold` });
      return [];
    });
    return Object.fromEntries(stats);
  }

  /** A row that may be an NPC is read as one, since a player character's name and numbers are shown to everyone. */
  private readKind(row: TableRow): Pick<FoundCharacter, 'kind' | 'guessed' | 'hidden'> {
    const stated = this.readStatedKind(row);
    const isHidden = [...this.hiding].some(([column, hides]) => {
      const cell = readCell(row, column);
      return cell !== undefined && hides(cell);
    });
    // No player character can be hidden, so a row that says both settles nothing.
    if (isHidden) return { kind: 'npc', hidden: true, ...(stated === 'pc' && { guessed: true }) };
    const isContradicted = stated === 'pc' && isTheGm(readCell(row, this.known.player) ?? '');
    return stated && !isContradicted ? { kind: stated } : { kind: 'npc', guessed: true };
  }

  private readStatedKind(row: TableRow): Kind | undefined {
    const { kind, name, player } = this.known;
    const cell = readCell(row, kind);
    const hasTicks = kind && /^(is )?npc$/.test(toPlainWords(kind.header));
    if (kind && cell !== undefined) {
      return hasTicks
        ? (parseTick(cell) ?? badCell(row, kind, 'must be yes or no'))
        : (parseKind(cell) ?? badCell(row, kind, 'must be PC or NPC'));
    }
    const headed = toPlainWords(name?.header ?? '').replace(/s? ?name$/, '');
    const playedBy = readCell(row, player) ?? '';
    if (parseKind(headed) === 'npc' || parseKind(playedBy) === 'npc' || isTheGm(playedBy)) return 'npc';
    // "Character" heads the names of NPCs too.
    return row.kind ?? (/^(pc|hero)$/.test(headed) || (hasTicks && this.marksOnlyNpcs) ? 'pc' : undefined);
  }

  /** A plain "HP" is the maximum, unless another column is; "27/40" in any of them gives both. */
  private readHitPoints(row: Row) {
    const { hitPoints: plain, max, current, temporary } = this.known;
    const found: { max?: number | undefined; current?: number | undefined } = {};
    const plainIs = readCell(row, max) === undefined ? 'max' : 'current';
    for (const [column, meaning] of [
      [plain, plainIs],
      [current, 'current'],
      [max, 'max'],
    ] as const) {
      const cell = readCell(row, column);
      if (!column || cell === undefined) continue;
      const [first, second, third] = cell
        .slice(0, 100)
        .normalize('NFKC')
        .split(/\/| of /i);
      if (third !== undefined) badCell(row, column, 'looks like a date. Format the column as text');
      // With both of the others filled in, a plain number could repeat either.
      if (column === plain && second === undefined && readCell(row, max) && readCell(row, current)) continue;
      const take = (which: 'max' | 'current', text: string | undefined) => {
        const value = readWhole(row, column, IMPORTED_NUMBERS[which], text);
        if ((found[which] ??= value) !== value)
          badCell(row, column, 'disagrees with another column of hit points');
      };
      if (second !== undefined) take('max', second);
      take(second === undefined ? meaning : 'current', first);
    }
    const hitPoints = found.max ?? found.current;
    if (hitPoints === undefined) return {};
    if ((found.current ?? 0) > hitPoints || hitPoints < 1) {
      const problem = found.max === undefined ? 'no maximum' : `a maximum of only ${hitPoints}`;
      badFile(`Row ${row.number} has ${found.current ?? 0} hit points and ${problem}.`, row.number);
    }
    return {
      hitPoints,
      currentHitPoints: found.current ?? hitPoints,
      temporaryHitPoints: temporary && readWhole(row, temporary, IMPORTED_NUMBERS.temporary),
    };
  }
}

/** Reads CSV, or cells pasted from a spreadsheet. */
export function readSpreadsheet(text: string): Party {
  const { separator, header } =
    findHeader(text) ??
    unknownFormat(
      'This file does not start with JSON, and no row near its top has a column called Name.',
      INSTEAD,
    );
  const rows = parseCsv(text, separator);
  if (rows.filter(({ number }) => number > header.number).length > PARTY_LIMITS.characters)
    fileTooLarge(`The spreadsheet has more than ${PARTY_LIMITS.characters} rows.`);
  const { tables, skipped } = splitTables(rows, header);
  const sheets = tables.map((table) => new Sheet(readColumns(table.header, table.rows[0]), table.rows));
  const characters = sheets.flatMap((sheet) => sheet.characters());
  if (characters.length === 0)
    badFile(`No row below the header, in row ${header.number}, has a character.`, header.number);
  return {
    format: 'spreadsheet',
    characters,
    skipped: [...skipped, ...sheets.flatMap((sheet) => sheet.skipped)],
  };
}

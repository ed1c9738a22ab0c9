import { TEXT_LIMITS } from '@ledger/rulebook';
import { IMPORTED_NUMBERS, MAX_STATS, MOST_COINS, statName } from '@ledger/table';
import { badFile, fileTooLarge, type Skipped, unknownFormat } from '../files/refusals.js';
import { oneLine } from '../files/values.js';
import { PARTY_LIMITS } from '../limits.js';
import { type Row, rowsIn } from './cells.js';
import {
  type Column,
  columnsOf,
  findHeader,
  type Meaning,
  meaningOf,
  plainWordsOf,
  wordsOf,
} from './columns.js';
import { hidingTestFor, isTheGm, type Kind, kindIn, kindTicked } from './kinds.js';
import { amountIn, isBlank } from './numbers.js';
import { type FoundCharacter, INSTEAD, type Party } from './party.js';
import { type TableRow, tablesIn } from './tables.js';

const SUMMARY = /^((grand|sub|party) ?)?(totals?|sum|average)$/;

/** Such as #REF! or #DIV/0!. */
const SPREADSHEET_ERROR = /^#[A-Z/0]+[!?]?$/;

const quoted = (text: string) => `"${oneLine(text, 40) ?? ''}"`;

function cellOf({ cells }: Row, column: Column | undefined): string | undefined {
  const cell = column && cells[column.index];
  return cell === undefined || isBlank(cell) ? undefined : cell;
}

function badCell(row: Row, { header, index }: Column, fault: string): never {
  const detail = `In row ${row.number}, ${quoted(header)} is ${quoted(row.cells[index] ?? '')}, which ${fault}.`;
  return badFile(detail, row.number);
}

type Range = readonly [min: number, max: number];

function wholeIn(
  row: Row,
  column: Column,
  [min, max]: Range,
  text = cellOf(row, column),
): number | undefined {
  if (text === undefined) return undefined;
  const { value = NaN, unit = '' } = amountIn(text.trim()) ?? {};
  if (!Number.isInteger(value) || value < min || value > max)
    badCell(row, column, `must be a whole number from ${min} to ${max}`);
  if (
    column.coin &&
    /^[pgesc]p$/.test(unit) &&
    /^(.p$|pl|g|el|s|cop)/.test(column.coin) &&
    unit[0] !== column.coin[0]
  )
    badCell(row, column, 'is another coin');
  return value;
}

/** A spreadsheet whose columns are known, read a row at a time. */
class Sheet {
  readonly skipped: Skipped[] = [];
  private readonly known: Partial<Record<Meaning, Column>> = {};
  private readonly stats = new Map<string, Column>();
  private readonly hiding = new Map<Column, (cell: string) => boolean>();
  private readonly rows: readonly TableRow[];
  /** The column of kinds has ticks and blanks alone, so a blank is a no. */
  private readonly marksOnlyNpcs: boolean;

  constructor(
    private readonly columns: readonly Column[],
    rows: readonly TableRow[],
  ) {
    for (const column of columns) if (column.meaning) this.known[column.meaning] = column;
    if (columns.filter(({ coin }) => coin).length > MOST_COINS)
      badFile(`The header has more than ${MOST_COINS} columns of coins.`);
    this.rows = rows.filter((row) => this.isCharacter(row));
    // "Type" may as well be a creature's.
    const { kind } = this.known;
    if (kind && plainWordsOf(kind.header) === 'type' && !this.cellsIn(kind).some(kindIn))
      delete this.known.kind;
    // An NPC that is taken for a player character has its numbers shown to everyone, so any header will do for the kinds.
    const kinds = columns.find((column) => !column.meaning && this.holdsKinds(column));
    if (kinds) this.known.kind ??= kinds;
    const marks = this.known.kind ? this.cellsIn(this.known.kind) : [];
    this.marksOnlyNpcs = marks.length > 0 && marks.every((cell) => kindTicked(cell) === 'npc');
    const used = new Set(Object.values(this.known));
    for (const column of columns) {
      const hides = hidingTestFor(column.header, this.cellsIn(column));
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
        const amount = column.coin ? wholeIn(row, column, IMPORTED_NUMBERS.resource) : undefined;
        return amount === undefined ? [] : [[column.coin ?? '', amount] as const];
      });
      const called = oneLine(name && row.cells[name.index], 2 * TEXT_LIMITS.name) ?? '';
      if (name && called.length > TEXT_LIMITS.name)
        badCell(row, name, `is over ${TEXT_LIMITS.name} characters long`);
      const playedBy = oneLine(cellOf(row, player), TEXT_LIMITS.name);
      return {
        where: `row ${row.number}`,
        name: called,
        ...this.kindOf(row),
        player: playedBy !== undefined && isTheGm(playedBy) ? undefined : playedBy,
        ...this.hitPointsOf(row),
        xp: xp && wholeIn(row, xp, IMPORTED_NUMBERS.xp),
        level: level && wholeIn(row, level, IMPORTED_NUMBERS.level),
        stats: this.statsOf(row),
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
    else if (SUMMARY.test(wordsOf(name))) this.skipped.push({ where, why: 'It sums up the other rows' });
    else return true;
    return false;
  }

  private cellsIn(column: Column): string[] {
    return this.rows.flatMap((row) => cellOf(row, column) ?? []);
  }

  private holdsKinds(column: Column): boolean {
    const cells = this.cellsIn(column);
    return cells.every(kindIn) && cells.some((cell) => kindIn(cell) === 'npc');
  }

  /** A column called "Money" becomes one resource, in which silver would count as gold. */
  private checkOneCoin(column: Column): void {
    let first: string | undefined;
    for (const row of this.rows) {
      const unit = amountIn(cellOf(row, column) ?? '')?.unit ?? '';
      if (!/^([pgesc]p|platinum|gold|electrum|silver|copper)$/.test(unit)) continue;
      if (unit[0] !== (first ??= unit[0]))
        badCell(row, column, 'is another coin than those above it. Give each coin a column');
    }
  }

  private checkUpright(): void {
    const { name, ...others } = this.known;
    if (!name || Object.keys(others).length > 0) return;
    const row = this.rows.find((one) =>
      /^(hitPoints|xp|level)$/.test(meaningOf(cellOf(one, name) ?? '') ?? ''),
    );
    if (row) badCell(row, name, 'is a header. Give each character a row, by pasting the cells transposed');
  }

  private findStat(column: Column): void {
    const filled = this.cellsIn(column);
    if (filled.length === 0) return;
    const cells = filled.filter((cell) => !SPREADSHEET_ERROR.test(cell));
    // "Speed (ft)" is `speed`.
    const stat = wordsOf(
      column.header
        .slice(0, 200)
        .normalize('NFKC')
        .replace(/(?<=\S) ?\((ft|m|lbs?|kg)\.?\)$/i, ''),
    )
      .replace(/ (?=\d)/g, '')
      .replaceAll(' ', '-');
    const skip = (why: string) =>
      this.skipped.push({ where: `column ${column.header ? quoted(column.header) : column.index + 1}`, why });
    if (cells.length === 0) skip('It holds only errors of the spreadsheet');
    else if (cells.filter(amountIn).length * 2 < cells.length) skip('It does not hold numbers');
    else if (statName.fault(stat) !== undefined)
      skip("Its header cannot be a stat's name, which starts with a letter");
    else if (this.stats.has(stat)) skip('An earlier column has the same header');
    else if (this.stats.size === MAX_STATS) skip(`A sheet has at most ${MAX_STATS} stats`);
    else this.stats.set(stat, column);
  }

  private statsOf(row: Row): Record<string, number> {
    const stats = [...this.stats].flatMap(([stat, column]) => {
      const cell = cellOf(row, column);
      if (cell === undefined) return [];
      if (SPREADSHEET_ERROR.test(cell)) badCell(row, column, 'is an error of the spreadsheet');
      const { value = NaN } = amountIn(cell) ?? {};
      if (Number.isInteger(value) && Math.abs(value) <= IMPORTED_NUMBERS.stat[1])
        return [[stat, value] as const];
      const where = `row ${row.number}, column ${quoted(column.header)}`;
      this.skipped.push({ where, why: `${quoted(cell)} is not a whole number that a stat can hold` });
      return [];
    });
    return Object.fromEntries(stats);
  }

  /** Whatever may be an NPC is given as one, since a player character's name and numbers are shown to everyone. */
  private kindOf(row: TableRow): Pick<FoundCharacter, 'kind' | 'guessed' | 'hidden'> {
    const stated = this.statedKindOf(row);
    const isHidden = [...this.hiding].some(([column, hides]) => {
      const cell = cellOf(row, column);
      return cell !== undefined && hides(cell);
    });
    // No player character can be hidden, so a row that says both settles nothing.
    if (isHidden) return { kind: 'npc', hidden: true, ...(stated === 'pc' && { guessed: true }) };
    const isContradicted = stated === 'pc' && isTheGm(cellOf(row, this.known.player) ?? '');
    return stated && !isContradicted ? { kind: stated } : { kind: 'npc', guessed: true };
  }

  private statedKindOf(row: TableRow): Kind | undefined {
    const { kind, name, player } = this.known;
    const cell = cellOf(row, kind);
    const hasTicks = kind && /^(is )?npc$/.test(plainWordsOf(kind.header));
    if (kind && cell !== undefined) {
      return hasTicks
        ? (kindTicked(cell) ?? badCell(row, kind, 'must be yes or no'))
        : (kindIn(cell) ?? badCell(row, kind, 'must be PC or NPC'));
    }
    const headed = plainWordsOf(name?.header ?? '').replace(/s? ?name$/, '');
    const playedBy = cellOf(row, player) ?? '';
    if (kindIn(headed) === 'npc' || kindIn(playedBy) === 'npc' || isTheGm(playedBy)) return 'npc';
    // "Character" heads the names of NPCs too.
    return row.kind ?? (/^(pc|hero)$/.test(headed) || (hasTicks && this.marksOnlyNpcs) ? 'pc' : undefined);
  }

  /** A plain "HP" is the maximum, unless another column is; "27/40" in any of them gives both. */
  private hitPointsOf(row: Row) {
    const { hitPoints: plain, max, current, temporary } = this.known;
    const found: { max?: number | undefined; current?: number | undefined } = {};
    const plainIs = cellOf(row, max) === undefined ? 'max' : 'current';
    for (const [column, meaning] of [
      [plain, plainIs],
      [current, 'current'],
      [max, 'max'],
    ] as const) {
      const cell = cellOf(row, column);
      if (!column || cell === undefined) continue;
      const [first, second, third] = cell
        .slice(0, 100)
        .normalize('NFKC')
        .split(/\/| of /i);
      if (third !== undefined) badCell(row, column, 'looks like a date. Format the column as text');
      // With both of the others filled in, a plain number could repeat either.
      if (column === plain && second === undefined && cellOf(row, max) && cellOf(row, current)) continue;
      const take = (which: 'max' | 'current', text: string | undefined) => {
        const value = wholeIn(row, column, IMPORTED_NUMBERS[which], text);
        if ((found[which] ??= value) !== value)
          badCell(row, column, 'disagrees with another column of hit points');
      };
      if (second !== undefined) take('max', second);
      take(second === undefined ? meaning : 'current', first);
    }
    const hitPoints = found.max ?? found.current;
    if (hitPoints === undefined) return {};
    if ((found.current ?? 0) > hitPoints || hitPoints < 1) {
      const fault = found.max === undefined ? 'no maximum' : `a maximum of only ${hitPoints}`;
      badFile(`Row ${row.number} has ${found.current ?? 0} hit points and ${fault}.`, row.number);
    }
    return {
      hitPoints,
      currentHitPoints: found.current ?? hitPoints,
      temporaryHitPoints: temporary && wholeIn(row, temporary, IMPORTED_NUMBERS.temporary),
    };
  }
}

/** Reads CSV, or cells pasted from a spreadsheet. */
export function readSpreadsheet(text: string): Party {
  const { separator, header } =
    findHeader(text) ?? unknownFormat('No row near the top of this file has a column called Name.', INSTEAD);
  const rows = rowsIn(text, separator);
  if (rows.filter(({ number }) => number > header.number).length > PARTY_LIMITS.characters)
    fileTooLarge(`The spreadsheet has more than ${PARTY_LIMITS.characters} rows.`);
  const { tables, skipped } = tablesIn(rows, header);
  const sheets = tables.map((table) => new Sheet(columnsOf(table.header, table.rows[0]), table.rows));
  const characters = sheets.flatMap((sheet) => sheet.characters());
  if (characters.length === 0)
    badFile(`No row below the header, in row ${header.number}, has a character.`, header.number);
  return {
    format: 'spreadsheet',
    characters,
    skipped: [...skipped, ...sheets.flatMap((sheet) => sheet.skipped)],
  };
}

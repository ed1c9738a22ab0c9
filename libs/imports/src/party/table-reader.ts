import { TEXT_LIMITS } from '@ledger/rulebook';
import { badFile, type Skipped } from '../files/refusals.js';
import { oneLine } from '../files/values.js';
import { parseAbilityHeader } from './abilities.js';
import { hasNumber, quote, type Row } from './cells.js';
import { createCoinReader, settleCoin } from './coins.js';
import { type Column, type Meaning, readColumns, toWords } from './columns.js';
import { headsNumbers } from './headers.js';
import { readHitPoints } from './hit-points.js';
import { findHidingTest, isTheGm, type Kind, parseKind, parseTick } from './kinds.js';
import { findClassColumn, readLevel, readXp } from './levels.js';
import { findDecimalMark, isError, isFormula } from './numbers.js';
import type { FoundCharacter } from './party.js';
import { badCell, type FilledColumn, readCell, RowReader } from './row-reader.js';
import { createStatReader } from './stats.js';
import type { Table, TableRow } from './tables.js';
import { createTextReader } from './text-columns.js';

const SUMMARY = /^((grand|sub|party) ?)?(totals?|sum|average)$/;

const listsKinds = ({ cells }: FilledColumn) =>
  cells.every(parseKind) && cells.some((cell) => parseKind(cell) === 'npc');

function refuseWidth({ number }: Row): never {
  const hint = 'Put quotation marks around a cell that holds the separator, as in "1,200"';
  return badFile(`Row ${number} has more cells than the header. ${hint}.`, number);
}

/** Notes cells that could be a character's and are not read, if they hold more than zeros and words. */
function noteLeftOut(reader: RowReader, about: string, why: string, cells: readonly string[]): void {
  if (cells.some((cell) => /[1-9]/.test(cell)))
    reader.note(about, `${why}, and is left out: ${quote(cells.filter(Boolean).join(', '))}.`);
}

/** Works out what a table's columns hold, and then reads it a row at a time. */
export class TableReader {
  readonly skipped: Skipped[] = [];
  private readonly known: Partial<Record<Meaning, FilledColumn>> = {};
  private readonly hiding = new Map<Column, (cell: string) => boolean>();
  private readonly rows: readonly TableRow[];
  /** The rows without a name that lie right below a character's. */
  private readonly continuations = new Map<Row, Row[]>();
  /** Whether the column of kinds has only ticks and blanks. A blank then means a player character. */
  private readonly marksOnlyNpcs: boolean;
  private readonly levels: readonly FilledColumn[];
  private readonly readCoins: (reader: RowReader) => Record<string, number>;
  private readonly readStats: (reader: RowReader) => Record<string, number>;
  private readonly readTexts: ReturnType<typeof createTextReader>;

  constructor({ header, rows }: Table) {
    const headers = readColumns(header);
    this.rows = rows.filter((row) => this.isCharacter(row, headers));
    this.checkWidths(headers.length);
    const filled = headers.map((column) => {
      const cells = this.rows.flatMap((row) => readCell(row, column) ?? []);
      return { ...column, cells, decimalMark: findDecimalMark(cells) };
    });
    const columns = filled.map((column) => settleCoin(column, filled));
    for (const column of columns) if (column.meaning) this.known[column.meaning] = column;
    // "Type" may be a creature's type, such as Undead.
    const { kind, level } = this.known;
    if (kind?.words === 'type' && !kind.cells.some(parseKind)) delete this.known.kind;
    // A column that lists kinds counts under any header, since an NPC taken for a player character would be published.
    const kinds = columns.find((column) => !column.meaning && listsKinds(column));
    if (kinds) this.known.kind ??= kinds;
    const marks = this.known.kind?.cells ?? [];
    this.marksOnlyNpcs = marks.length > 0 && marks.every((cell) => parseTick(cell) === 'npc');
    for (const column of columns) {
      const hides = findHidingTest(column.header, column.cells);
      if (hides) this.hiding.set(column, hides);
    }

    const classes = findClassColumn(columns);
    this.levels = [level, classes].filter((column) => column !== undefined);
    const used = new Set([...Object.values(this.known), ...this.hiding.keys(), classes]);
    this.readCoins = createCoinReader(columns);
    const stats = createStatReader(
      columns.filter((column) => !column.coin && !used.has(column)),
      this.skipped,
    );
    this.readStats = stats.read;
    this.readTexts = createTextReader(classes ? [classes, ...stats.words] : stats.words, this.skipped);
    this.checkUpright(header);
    this.findContinuations(rows);
  }

  readCharacters(likelyDecimalMark: string): FoundCharacter[] {
    return this.rows.map((row) => {
      const reader = new RowReader(row, likelyDecimalMark);
      const playedBy = oneLine(readCell(row, this.known.player), TEXT_LIMITS.name);
      const character = {
        where: `row ${row.number}`,
        name: this.readName(row),
        ...this.readKind(row),
        player: playedBy !== undefined && isTheGm(playedBy) ? undefined : playedBy,
        ...readHitPoints(reader, this.known),
        xp: readXp(reader, this.known.xp),
        level: readLevel(reader, this.levels),
        stats: this.readStats(reader),
        resources: this.readCoins(reader),
        ...this.readTexts(reader),
      };
      for (const { number, cells } of this.continuations.get(row) ?? [])
        noteLeftOut(reader, `Row ${number}`, 'It has no name', cells);
      noteLeftOut(reader, 'Beyond an empty column', 'It is taken for another table', row.beside ?? []);
      if (row.possibleHeader !== undefined)
        reader.note(
          `Row ${row.possibleHeader}`,
          'It could be a header, but their numbers are read by the one above it.',
        );
      const { notes } = reader;
      return notes.length > 0 ? { ...character, notes } : character;
    });
  }

  private findContinuations(rows: readonly Row[]): void {
    let below: Row[] = [];
    for (const [index, row] of rows.entries()) {
      if (readCell(row, this.known.name) !== undefined) this.continuations.set(row, (below = []));
      else if (rows[index - 1]?.number === row.number - 1) below.push(row);
      else below = [];
    }
  }

  private isCharacter(row: Row, columns: readonly Column[]): boolean {
    const column = columns.find(({ meaning }) => meaning === 'name');
    const name = oneLine(column && row.cells[column.index], TEXT_LIMITS.name) ?? '';
    const where = `row ${row.number}`;
    // A rule under the header, the header of a second page, or the end of a block of Markdown.
    if (row.cells.every((cell) => /^[-=:_`]*$/.test(cell)) || name === column?.header) return false;
    if (row.cells.slice(columns.length).some(Boolean)) refuseWidth(row);
    if (name === '') this.skipped.push({ where, why: 'It has no name' });
    else if (SUMMARY.test(toWords(name))) this.skipped.push({ where, why: 'It sums up the other rows' });
    else if (row.hidden) this.skipped.push({ where, why: `The workbook hides the row of ${name}` });
    else return true;
    return false;
  }

  /** A bare 1,200 makes two cells, and pushes the rest of its row along. If the last is empty, only the row's length shows it. */
  private checkWidths(width: number): void {
    if (!this.rows.some(({ cells }) => cells.length === width)) return;
    const row = this.rows.find(({ cells }) => cells.length > width && /,\d{1,3},\d{3},/.test(cells.join()));
    if (row) refuseWidth(row);
  }

  /** Refuses a character sheet, or a column for each character. Both have labels where the names should be. */
  private checkUpright(header: Row): void {
    const { name, ...others } = this.known;
    if (!name) return;
    const filterRows = (test: (words: string) => unknown) =>
      this.rows.filter((row) => test(toWords(readCell(row, name) ?? '')));
    const labels = filterRows(
      (words) => headsNumbers([words]) || /^(class|race|class (and )?level)$/.test(words),
    );
    // Dex and Con are also names.
    const abilities = filterRows(parseAbilityHeader);
    const row = labels[0] ?? abilities[2];
    // A true table may have a line such as "Level, 5" below it.
    const isTable =
      Object.keys(others).length > 0 && !hasNumber(header) && labels.length + abilities.length < 3;
    if (row && !isTable)
      badCell(row, name, 'is a header. Give each character a row, by pasting the cells transposed');
  }

  private readName(row: Row): string {
    const { name: column } = this.known;
    const name = oneLine(column && row.cells[column.index], 2 * TEXT_LIMITS.name) ?? '';
    if (column && name.length > TEXT_LIMITS.name)
      badCell(row, column, `is over ${TEXT_LIMITS.name} characters long`);
    if (column && (isError(name) || isFormula(name))) badCell(row, column, 'is a formula that gave no name');
    return name;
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
    const hasTicks = kind && /^(is )?npc$/.test(kind.words);
    const stated = cell === undefined ? undefined : hasTicks ? parseTick(cell) : parseKind(cell);
    if (stated) return stated;
    const headed = (name?.words ?? '').replace(/s?( ?names?)?$/, '');
    const playedBy = readCell(row, player) ?? '';
    if (parseKind(headed) === 'npc' || parseKind(playedBy) === 'npc' || isTheGm(playedBy)) return 'npc';
    // A word such as "Ally" or "Undead" leaves open whether even a row of the party is a player character.
    if (cell !== undefined && row.kind !== 'npc') return undefined;
    // "Character" heads the names of NPCs too.
    return (
      row.kind ??
      (/^(pc|heroe?|party member|player character)$/.test(headed) || (hasTicks && this.marksOnlyNpcs)
        ? 'pc'
        : undefined)
    );
  }
}

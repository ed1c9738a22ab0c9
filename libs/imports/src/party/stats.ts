import { IMPORTED_NUMBERS, MAX_STATS, statName } from '@ledger/table';
import type { Skipped } from '../files/refusals.js';
import { findAbilityColumns, readAbilities } from './abilities.js';
import { quote, startsWithNumber } from './cells.js';
import { toWords } from './columns.js';
import { findInitiativeColumns, readInitiative } from './initiative.js';
import { isError, isFormula, parseAmount, splitRemark } from './numbers.js';
import { type FilledColumn, readCell, type RowReader } from './row-reader.js';

/** The stats that mean the same from every source. No other column may take their names. */
const RESERVED = ['str', 'dex', 'con', 'int', 'wis', 'cha', 'initiative'];

/** Headers that surely stand for no number with a meaning of its own here. Any other could, as "Niveau" or "Wounds" does. */
const FAMILIAR = [
  /^(ac|armou?r class|(walk(ing)? |fly |swim |climb )?speed|cr|challenge( rating)?|age|height|weight|darkvision|inspiration|luck|no|id)( (ac|cr|ft|m|lbs?|kg))?$/,
  /\b(passive|prof|proficiency|dc|saves?|saving|attack|to hit|slots?|hit dic?e)\b/,
  /^(acrobatics|animal handling|arcana|athletics|deception|history|insight|intimidation|investigation|medicine|nature|perception|performance|persuasion|religion|sleight of hand|stealth|survival)\b/,
];

const MOST_NAMED = 5;

const nameColumn = ({ header, index }: FilledColumn) => (header ? quote(header) : `column ${index + 1}`);

function noteUnknown(reader: RowReader, columns: readonly FilledColumn[]): void {
  const names = columns
    .filter((column) => startsWithNumber(readCell(reader.row, column) ?? ''))
    .map(nameColumn);
  if (names.length === 0) return;
  const rest = names.splice(MOST_NAMED);
  if (rest.length > 0) names.push(`and ${rest.length} more`);
  const numbers = 'Hit points, level, XP, abilities, initiative and coins';
  reader.note(
    'Unknown headers',
    `${numbers} take nothing from ${names.join(', ')}. If they should, change the header.`,
  );
}

/** "Speed (ft)" is `speed`. */
function toStatName({ header }: FilledColumn): string {
  const plain = header.slice(0, 200).normalize('NFKC');
  const words = toWords(plain.replace(/(?<=\S) ?\((ft|m|lbs?|kg)\.?\)$/i, ''));
  return words.replace(/ (?=\d)/g, '').replaceAll(' ', '-');
}

const NO_NUMBERS = 'It does not hold numbers';

export const describeColumn = ({ header, index }: FilledColumn): string =>
  `column ${header ? quote(header) : index + 1}`;

/** Says why a column is no stat, if it is none. */
function findObstacle(column: FilledColumn, stat: string, taken: ReadonlyMap<string, unknown>) {
  const cells = column.cells.filter((cell) => !isError(cell) && !isFormula(cell));
  if (cells.length === 0)
    return column.cells.some(isFormula)
      ? 'It holds formulas with no saved results'
      : 'It holds only errors of the spreadsheet';
  const numbers = cells.filter((cell) => parseAmount(splitRemark(cell)[0]));
  if (numbers.length * 2 < cells.length || RESERVED.includes(stat)) return NO_NUMBERS;
  if (statName.validate(stat) !== undefined)
    return "Its header cannot be a stat's name, which starts with a letter";
  if (taken.has(stat)) return 'An earlier column has the same header';
  return taken.size + RESERVED.length === MAX_STATS ? `A sheet has at most ${MAX_STATS} stats` : undefined;
}

function readStat(reader: RowReader, column: FilledColumn): number | undefined {
  const cell = reader.read(column);
  if (cell === undefined) return undefined;
  const { value = NaN } = reader.parse(column, reader.dropRemark(column, cell)) ?? {};
  if (Number.isInteger(value) && Math.abs(value) <= IMPORTED_NUMBERS.stat[1]) return value;
  reader.noteCell(column, 'is not a whole number that a stat can hold, and is left out');
  return undefined;
}

/** Makes a reader of the stats in the columns that have no other use. It gives those that hold `words`, and lists any others in `skipped`. */
export function createStatReader(columns: readonly FilledColumn[], skipped: Skipped[]) {
  const abilities = findAbilityColumns(columns);
  const initiatives = findInitiativeColumns(columns);
  const used = new Set([...abilities, ...initiatives].map(({ column }) => column));
  const others = new Map<string, FilledColumn>();
  const words: FilledColumn[] = [];
  const rest = columns.filter((one) => !used.has(one) && one.cells.length > 0);
  const unknown = rest.filter(
    (column) => column.header !== '#' && !FAMILIAR.some((one) => one.test(column.words)),
  );
  for (const column of rest) {
    const stat = toStatName(column);
    const why = findObstacle(column, stat, others);
    if (why === undefined) others.set(stat, column);
    else if (why === NO_NUMBERS && !RESERVED.includes(stat)) words.push(column);
    else skipped.push({ where: describeColumn(column), why });
  }

  const read = (reader: RowReader): Record<string, number> => {
    const { stats: modifiers, dexterityModifier } = readAbilities(reader, abilities);
    const stats = [
      ...modifiers,
      ['initiative', readInitiative(reader, initiatives, dexterityModifier)] as const,
      ...[...others].map(([stat, column]) => [stat, readStat(reader, column)] as const),
    ];
    noteUnknown(reader, unknown);
    return Object.fromEntries(stats.flatMap(([stat, value]) => (value === undefined ? [] : [[stat, value]])));
  };
  return { read, words };
}

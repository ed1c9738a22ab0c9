import { TEXT_LIMITS } from '@ledger/rulebook';
import { FIELD_LIMITS, fieldName } from '@ledger/table';
import type { Skipped } from '../files/refusals.js';
import { oneLine, printable } from '../files/values.js';
import { isError, isFormula } from './numbers.js';
import { type FilledColumn, readCell, type RowReader } from './row-reader.js';
import { describeColumn } from './stats.js';

/** Everyone reads a player character's sheet, so what may be the GM's own notes, or tells of a real person, stays out. */
const NOT_FOR_THE_TABLE = [
  /secr[ei]t|segre|geheim|priva|hidden|spoiler/,
  /not(es?|as?|iz|izen)\b|\b(comment|remark|plot|hook|twist|truth|true|real name)/,
  /\b([gd]m|sl|mj|keeper|referee|narrator|storyteller|game ?master|dungeon ?master)\b/,
  /\b(e ?mail|phone|mobile|address|password)\b/,
];

function findObstacle({ words }: FilledColumn, field: string, taken: ReadonlyMap<string, unknown>) {
  if (NOT_FOR_THE_TABLE.some((pattern) => pattern.test(words)))
    return 'It may not be for the players. To put it on the sheets, give it a header such as Background';
  if (fieldName.validate(field) !== undefined) return "Its header cannot be the name of a sheet's text";
  if (taken.has(field)) return 'An earlier column has the same header';
  return taken.size === FIELD_LIMITS.count
    ? `A sheet has at most ${FIELD_LIMITS.count} fields of text`
    : undefined;
}

function readText(reader: RowReader, column: FilledColumn): string | undefined {
  const cell = readCell(reader.row, column);
  if (cell === undefined || isError(cell) || isFormula(cell)) return undefined;
  if (cell.length > TEXT_LIMITS.passage)
    reader.noteCell(column, `is cut to ${TEXT_LIMITS.passage} characters`);
  return printable(cell, TEXT_LIMITS.passage);
}

/** Makes a reader of the text in some columns. It lists those that it leaves out in `skipped`. */
export function createTextReader(columns: readonly FilledColumn[], skipped: Skipped[]) {
  const fields = new Map<string, FilledColumn>();
  for (const column of columns) {
    const field = oneLine(column.header.toLowerCase(), FIELD_LIMITS.name) ?? '';
    const why = findObstacle(column, field, fields);
    if (why === undefined) fields.set(field, column);
    else skipped.push({ where: describeColumn(column), why });
  }
  return (reader: RowReader): { fields?: Record<string, string> } => {
    const texts = [...fields].flatMap(([field, column]) => {
      const text = readText(reader, column);
      return text === undefined ? [] : [[field, text] as const];
    });
    return texts.length > 0 ? { fields: Object.fromEntries(texts) } : {};
  };
}

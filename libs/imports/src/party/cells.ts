import { parse } from 'csv-parse/sync';
import { badFile } from '../files/refusals.js';

export interface Row {
  /** As a spreadsheet numbers it. */
  readonly number: number;
  readonly cells: readonly string[];
}

export const SEPARATORS = ['\t', ';', ',', '|'];

/** Parses the rows that are not blank. With `most` it stops after that many, or at a broken one, and refuses nothing. */
export function parseCsv(text: string, separator: string, most?: number): Row[] {
  const rows: Row[] = [];
  let number = 0;
  try {
    parse(text, {
      delimiter: separator,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      to: most ?? -1,
      on_record(cells: string[]) {
        number++;
        if (cells.some((cell) => cell.trim() !== ''))
          rows.push({ number, cells: cells.map((cell) => cell.trim()) });
        return most === undefined ? null : cells;
      },
    });
  } catch {
    if (most === undefined)
      badFile(`Row ${number + 1} opens a quotation mark that is never closed.`, number + 1);
  }
  return rows;
}

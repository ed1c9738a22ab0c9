import type { Skipped } from '../files/refusals.js';
import type { Row } from './cells.js';
import { isLaterHeader } from './columns.js';
import { type Kind, parseHeading } from './kinds.js';

export interface TableRow extends Row {
  /** What the last heading above it says. */
  readonly kind: Kind | undefined;
}

export interface Table {
  readonly header: Row;
  readonly rows: TableRow[];
}

const findOnlyCell = ({ cells }: Row) => {
  const [cell, another] = cells.filter(Boolean);
  return another === undefined ? cell : undefined;
};

/**
 * Splits a sheet into tables. It often has the party and then its foes, each under a heading or a header of its own.
 */
export function splitTables(rows: readonly Row[], first: Row): { tables: Table[]; skipped: Skipped[] } {
  let table: Table = { header: first, rows: [] };
  const tables = [table];
  const skipped: Skipped[] = [];
  let kind: Kind | undefined;
  for (const [index, row] of rows.entries()) {
    const only = findOnlyCell(row);
    const heading = only === undefined ? undefined : parseHeading(only);
    kind = heading ?? kind;
    if (heading !== undefined || row.number <= first.number) continue;

    const next = rows[index + 1];
    const followsBlank = rows[index - 1]?.number !== row.number - 1;
    // A gap, or what may be a heading of the GM's own such as "Bosses", ends the party.
    const mayBeHeading = only !== undefined && findOnlyCell(table.header) === undefined;
    if (kind === 'pc' && table.rows.at(-1)?.kind === 'pc' && (followsBlank || mayBeHeading)) kind = undefined;
    if (isLaterHeader(row, table.header)) {
      // The same header again only starts a new page.
      if (row.cells.join() !== table.header.cells.join()) tables.push((table = { header: row, rows: [] }));
    } else if (only !== undefined && followsBlank && next && isLaterHeader(next, table.header))
      skipped.push({ where: `row ${row.number}`, why: 'It is the title of the table below it' });
    else table.rows.push({ ...row, kind });
  }
  return { tables, skipped };
}

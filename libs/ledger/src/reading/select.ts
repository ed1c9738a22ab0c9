import type { SqlValue } from '@ledger/store';
import { paced } from '../concurrency/event-loop.js';
import type { Span } from '../log/spans.js';
import { decodeAudience, type Projection } from '../projections/projection.js';
import type { Reader } from './reader.js';

/** The columns that say whether a row counts, and who may see it. */
export interface ProjectedRow {
  readonly entry: number;
  /** Its event. */
  readonly seq: number;
  readonly audience: string | null;
  /** The entry that restated its event, or 0. A table that has this keeps the rows of every version of an entry. */
  readonly version?: number;
}

export interface Selection extends Span {
  /** A SELECT of {@link ProjectedRow}s, with no ORDER BY. An index must have them in the order of their entries. */
  readonly sql: string;
  readonly parameters?: readonly SqlValue[];
  /** Whether the rows of undone entries are wanted too. */
  readonly undone?: boolean | undefined;
}

/** The rows for one part of a span, by entry, in the order asked for. */
export interface Selected<Row> extends Span {
  readonly byEntry: ReadonlyMap<number, readonly Row[]>;
}

/** About how many rows are taken at a time: few at first, since most pages are short. */
const ROWS = { first: 24, most: 256 };

/** About the most rows that one query goes through, taken or not, before the campaign's other queries get a turn. */
const ROWS_A_QUERY = 2048;

export const isVisible = (
  { viewerFilter }: Reader,
  { seq, audience }: Omit<ProjectedRow, 'entry'>,
): boolean => viewerFilter.seesEvent({ seq, audience: decodeAudience(audience) });

const isSuperseded = ({ history, position }: Reader, { entry, version }: ProjectedRow): boolean =>
  version !== undefined && version !== history.corrections.versionOf(entry, position);

/**
 * Queries a projection for a reader. Every read model's rows leave through here, which is where the reader's position,
 * undos, corrections, rights and disclosures are applied. A slow consumer holds up nobody, since each part is a query of
 * its own.
 */
export async function* select<Row extends ProjectedRow>(
  reader: Reader,
  projection: Projection,
  { sql, parameters = [], undone = false, ...span }: Selection,
): AsyncGenerator<Selected<Row>> {
  const { newestFirst = false } = span;
  const ordered = `SELECT * FROM (${sql}) WHERE entry > ? AND entry <= ? ORDER BY entry ${newestFirst ? 'DESC' : ''}`;
  async function takePart(rows: Iterable<Row>, rest: Span, wanted: number): Promise<Selected<Row>> {
    const byEntry = new Map<number, Row[]>();
    let [taken, met, last] = [0, 0, 0];
    for await (const row of paced(rows, reader.signal)) {
      if ((++met > ROWS_A_QUERY || taken >= wanted) && row.entry !== last)
        return { ...rest, ...(newestFirst ? { after: last - 1 } : { upTo: last }), byEntry };
      last = row.entry;
      if (!(undone || reader.counts(row.entry)) || isSuperseded(reader, row) || !isVisible(reader, row))
        continue;
      if (!byEntry.get(row.entry)?.push(row)) byEntry.set(row.entry, [row]);
      taken++;
    }
    return { ...rest, byEntry };
  }
  let [after, upTo] = [span.after, Math.min(span.upTo, reader.position)];
  for (let wanted = ROWS.first; after < upTo; wanted = Math.min(2 * wanted, ROWS.most)) {
    const part = await reader.query(projection, (db) =>
      takePart(
        db.prepare<SqlValue[], Row>(ordered).iterate(...parameters, after, upTo),
        { after, upTo, newestFirst },
        wanted,
      ),
    );
    yield part;
    if (newestFirst) upTo = part.after;
    else after = part.upTo;
  }
}

import {
  encodeAudience,
  entriesRestatedBy,
  type Entry,
  type EntryBatch,
  type List,
  paced,
  type Paging,
  type ProjectedRow,
  type Projection,
  type Reader,
  select,
  takePage,
  Tally,
} from '@ledger/ledger';
import {
  type Keyed,
  type ProjectionDefinition,
  type RecordedEvent,
  RuleFailed,
  type WithGame,
} from '@ledger/rulebook';
import type { Database } from '@ledger/store';

// The projections that rule sets declare. A row is kept as JSON, so no word of a rule set's reaches SQL. An event whose
// rows could not be made is kept as a failure, which stops only those who see that event, and only while it counts.

type Declared = WithGame<ProjectionDefinition>;
type Row = Keyed<unknown>;

interface Page extends Paging<number> {
  readonly newestFirst: boolean;
}

const FAILED = 'null';

/** No rule set's name has an underscore, and no path either. */
const tableOf = ({ game, path }: Declared) => `of__${game?.name ?? ''}__${path}__`.replaceAll('-', '_');

function rowsOf(declared: Declared, event: RecordedEvent, { at, session }: Entry): readonly (Row | null)[] {
  const { seq, type, audience, data } = event;
  try {
    return declared.rows({ seq, type, audience, data }, { at, session }) as readonly Row[];
  } catch (error) {
    if (error instanceof RuleFailed) return [null];
    throw error;
  }
}

function readRow(json: string, { game }: Declared): Row {
  if (json === FAILED && game) throw new RuleFailed(game);
  return JSON.parse(json) as Row;
}

/** A filter on a field that is a list asks for one of its items. */
export const matchesRow = (row: Row, wanted: Row) =>
  Object.entries(wanted).every(([field, value]) => [row[field]].flat().includes(value));

const groupingFields = ({ shape, sums = [] }: ProjectionDefinition) =>
  Object.keys(shape.shape).filter((field) => !sums.includes(field));

/** Gives rows that are added together the same text: their fields that are no sums, as JSON. */
export function grouping(projection: ProjectionDefinition): (row: Row) => string {
  const by = groupingFields(projection);
  return (row) => JSON.stringify(Object.fromEntries(by.map((field) => [field, row[field]])));
}

function compareValues(a: unknown, b: unknown): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  const textOf = (value: unknown) => (value === null || value === undefined ? '' : JSON.stringify(value));
  return Number(textOf(a) > textOf(b)) - Number(textOf(a) < textOf(b));
}

/** The order of a projection's totals: by each field that is no sum in turn, with blanks first. */
export const totalsOrder = (projection: ProjectionDefinition) => {
  const by = groupingFields(projection);
  return (a: Row, b: Row): number =>
    by.reduce((order, field) => order || compareValues(a[field], b[field]), 0);
};

/** A projection with no `sums`: its rows, in the order of their events. */
class DeclaredList implements Projection {
  readonly name: string;
  /** The caches go by a hash of the rule set's code instead. */
  readonly version = 1;
  readonly tables: Projection['tables'];

  constructor(private readonly declared: Declared) {
    this.name = tableOf(declared);
    this.tables = {
      [this.name]:
        '(entry, version, place, seq, audience, row, PRIMARY KEY (entry, version, place)) WITHOUT ROWID',
    };
  }

  async handle({ entries, timeline }: EntryBatch, db: Database): Promise<void> {
    const insert = db.prepare(`INSERT INTO ${this.name} VALUES (?, ?, ?, ?, ?, ?)`);
    const insertRows = (entry: Entry, version: number) => {
      let place = 0;
      for (const event of timeline.history.corrections.eventsOf(entry, version).map(timeline.rulebook.upcast))
        for (const row of rowsOf(this.declared, event, entry))
          insert.run(
            entry.seq,
            version,
            place++,
            event.seq,
            encodeAudience(event.audience),
            JSON.stringify(row),
          );
    };
    for await (const entry of entries) {
      insertRows(entry, 0);
      for await (const older of entriesRestatedBy(entry, timeline)) insertRows(older, entry.seq);
    }
  }

  /** The rows of one entry stay on one page. */
  list(reader: Reader, wanted: Row, paging: Page): Promise<List<Row, number>> {
    return takePage(this.rows(reader, wanted, paging), paging.limit, {
      item: (row) => row,
      cursor: ({ entry }) => entry,
    });
  }

  private async *rows(reader: Reader, wanted: Row, { after, newestFirst }: Page) {
    const span = newestFirst
      ? { after: 0, upTo: (after ?? Infinity) - 1 }
      : { after: after ?? 0, upTo: Infinity };
    const sql = `SELECT * FROM ${this.name}`;
    type Stored = ProjectedRow & { readonly place: number; readonly row: string };
    for await (const { byEntry } of select<Stored>(reader, this, { sql, ...span, newestFirst })) {
      for (const rows of byEntry.values()) {
        for (const { entry, seq, row } of rows.toSorted(
          (a, b) => (newestFirst ? -1 : 1) * (a.place - b.place),
        )) {
          const fields = readRow(row, this.declared);
          if (matchesRow(fields, wanted)) yield { ...fields, seq, entry };
        }
      }
    }
  }
}

/** A projection with `sums`: a total for each combination of its other fields. */
class DeclaredTotals {
  private readonly tally: Tally<Record<string, string | number>>;
  private readonly sums: readonly string[];

  constructor(private readonly declared: Declared) {
    const sums = (this.sums = declared.sums ?? []);
    const groupOf = grouping(declared);
    this.tally = new Tally<Record<string, string | number>>({
      name: tableOf(declared),
      version: 1,
      by: ['fields'],
      // With a count, a group whose numbers cancel out is listed alike for the present and for the past.
      sums: ['tallied', ...sums.map((_, index) => `sum${index}`)],
      rows: (event, entry) =>
        rowsOf(declared, event, entry).map((row) => ({
          fields: row ? groupOf(row) : FAILED,
          tallied: 1,
          ...Object.fromEntries(sums.map((field, index) => [`sum${index}`, Number(row?.[field] ?? 0)])),
        })),
    });
  }

  /** In the order of their other fields, which tells nothing of what the reader may not see. */
  async list(
    reader: Reader,
    wanted: Row,
    { after = 0, limit, newestFirst }: Page,
  ): Promise<List<Row, number>> {
    const totals = new Map<string, number[]>();
    for await (const row of this.tally.sum(reader, { where: 'true', parameters: [] })) {
      const before = totals.get(String(row.fields));
      totals.set(
        String(row.fields),
        this.sums.map((_, index) => (before?.[index] ?? 0) + Number(row[`sum${index}`])),
      );
    }
    const groups: Row[] = [];
    for await (const fields of paced(totals.keys(), reader.signal)) {
      const group = readRow(fields, this.declared);
      const sums = this.sums.map((field, index) => [field, totals.get(fields)?.[index]] as const);
      if (matchesRow(group, wanted)) groups.push({ ...group, ...Object.fromEntries(sums) });
    }
    groups.sort(totalsOrder(this.declared));
    if (newestFirst) groups.reverse();
    return takePage([...groups.entries()].slice(after), limit, {
      item: ([, group]) => group,
      cursor: ([index]) => index + 1,
    });
  }
}

/** Its tables are made, and catch up, when it is read. */
export const declaredProjection = (declared: Declared): Pick<DeclaredList, 'list'> =>
  declared.sums ? new DeclaredTotals(declared) : new DeclaredList(declared);

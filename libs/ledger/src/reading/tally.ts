import {
  type Audience,
  disclosed,
  EVERYONE,
  isEventOf,
  type RecordedEvent,
  type Rulebook,
} from '@ledger/rulebook';
import type { Database, SqlValue } from '@ledger/store';
import { paced } from '../concurrency/event-loop.js';
import type { Entry } from '../format/entry.js';
import type { HistoryIndex } from '../history/history-index.js';
import { isReversal } from '../history/reversals.js';
import type { Timeline } from '../history/timeline.js';
import type { Span } from '../log/spans.js';
import type { EntryBatch, Projection } from '../projections/projection.js';
import { entriesRestatedBy } from '../projections/restated-entries.js';
import type { Reader } from './reader.js';
import { type ProjectedRow, select } from './select.js';

export interface TallyDefinition<Row> extends Pick<Projection, 'name' | 'version'> {
  /** The columns that rows are grouped by. None may be null. */
  readonly by: readonly (keyof Row & string)[];
  /** The columns that are added up. */
  readonly sums: readonly (keyof Row & string)[];
  rows(event: RecordedEvent, entry: Entry, rulebook: Rulebook): Iterable<Row>;
}

export interface TallyFilter {
  /** A SQL condition on the columns that rows are grouped by. */
  readonly where: string;
  readonly parameters: readonly SqlValue[];
  /** Only the entries of this span. The totals cannot serve then. */
  readonly span?: Span | undefined;
  /** A span that holds every row which meets the condition, if one is known. It makes the past quicker to add up. */
  readonly within?: Span;
  /** Whether undone entries count too. */
  readonly undone?: boolean | undefined;
}

/** An event's audience, and then those that it has been disclosed to. */
type Audiences = readonly [Audience, ...Audience[]];

/** Writes the rows of an entry as it is stored, which is version 0, or as the entry `version` restated it. */
type InsertRows = (entry: Entry, version: number) => void;

/** The id of the audience of public events, which has no row. */
const PUBLIC = 0;

/** What the column `undone` holds, in place of 0 or 1, once a row's entry has been restated. */
const SUPERSEDED = 2;

/** Totals change with every entry, so they are read in one query, which must be short. */
const MOST_GROUPS = 20_000;

/**
 * A projection that adds up numbers. Beside a row for each event it keeps their totals, apart for each audience and for
 * what is undone. So the present costs the same to add up however long the history is.
 */
export class Tally<Row extends Record<keyof Row, string | number>> implements Projection {
  readonly name: string;
  readonly version: number;
  readonly tables: Readonly<Record<string, string>>;
  private readonly by: string;
  private readonly columns: string;
  private readonly orAdd: string;

  constructor(private readonly definition: TallyDefinition<Row>) {
    const { name, version, by, sums } = definition;
    [this.name, this.version] = [name, version];
    this.by = by.join();
    this.columns = [...by, ...sums].join();
    this.orAdd = `ON CONFLICT DO UPDATE SET ${sums.map((sum) => `${sum} = ${sum} + excluded.${sum}`).join()}`;
    this.tables = {
      [name]: `(entry, version, place, seq, audience, undone, ${this.columns},
        PRIMARY KEY (entry, version, place, ${this.by})) WITHOUT ROWID`,
      [`${name}_totals`]: `(audience, undone, ${this.columns}, PRIMARY KEY (${this.by}, audience, undone)) WITHOUT ROWID`,
      [`${name}_audiences`]:
        '(id INTEGER PRIMARY KEY, audiences, creations, seq, UNIQUE (audiences, creations))',
    };
  }

  async handle({ after, entries, timeline }: EntryBatch, db: Database): Promise<void> {
    const { rulebook, history } = timeline;
    const { name, by, sums } = this.definition;
    const columns = [...by, ...sums];
    const insert = db.prepare(
      `INSERT INTO ${name} VALUES (?, ?, ?, ?, ?, 0${', ?'.repeat(columns.length)}) ${this.orAdd}`,
    );
    const insertRows: InsertRows = (entry, version) => {
      for (const [place, stored] of history.corrections.eventsOf(entry, version).entries()) {
        const event = rulebook.upcast(stored);
        let audience: number | undefined;
        const disclosedTo = (version > 0 && history.disclosuresOf(event.seq)) || [];
        for (const row of this.definition.rows(event, entry, rulebook)) {
          audience ??= this.audienceId(db, history, event.seq, [event.audience, ...disclosedTo]);
          insert.run(entry.seq, version, place, event.seq, audience, ...columns.map((column) => row[column]));
        }
      }
    };
    // New rows join the totals together: before an older row is changed, and at the end.
    let [totalled, written] = [after, after];
    const addNewRows = () => {
      if (written > totalled) this.addToTotals(db, 1, 'entry > ?', totalled);
      totalled = written;
    };
    for await (const entry of entries) {
      insertRows(entry, 0);
      written = entry.seq;
      if (isReversal(entry)) {
        addNewRows();
        await this.reverse(db, entry, timeline, insertRows);
      }
      for (const event of entry.events) {
        if (!isEventOf(disclosed, event)) continue;
        addNewRows();
        for await (const seq of paced(event.data.events)) this.disclose(db, history, seq, event.data.to);
      }
    }
    addNewRows();
  }

  /** The rows that count for a reader, and that the reader may see. Those of one group may come added together. */
  async *sum(reader: Reader, filter: TallyFilter): AsyncGenerator<Row> {
    const totals = await this.totals(reader, filter);
    yield* totals ? paced(totals, reader.signal) : this.rows(reader, filter);
  }

  /** One row for each group. It gives nothing for the past, for a span, or if the groups are too many for one query. */
  totals(
    reader: Reader,
    { where, parameters, span, undone = false }: TallyFilter,
  ): Promise<Row[] | undefined> {
    const { name, sums } = this.definition;
    return reader.query(this, async (db, cursor) => {
      if (span || cursor !== reader.position) return undefined;
      const seen = JSON.stringify(await this.audiencesSeen(db, reader));
      const groups = db.prepare<SqlValue[], Row>(
        `SELECT ${this.by}, ${sums.map((sum) => `sum(${sum}) AS ${sum}`).join()} FROM ${name}_totals
         WHERE audience IN (SELECT value FROM json_each(?)) AND (${where}) AND undone <= ?
         GROUP BY ${this.by} HAVING ${sums.map((sum) => `sum(${sum})`).join(' OR ')} LIMIT ${MOST_GROUPS}`,
      );
      const totals: Row[] = [];
      for await (const row of paced(groups.iterate(seen, ...parameters, Number(undone)), reader.signal))
        totals.push(row);
      return totals.length < MOST_GROUPS ? totals : undefined;
    });
  }

  /** Each event's own rows, oldest first. */
  async *rows(
    reader: Reader,
    { where, parameters, span, within = span, undone }: TallyFilter,
  ): AsyncGenerator<Row> {
    const { name } = this;
    const audience = `(SELECT audiences -> 0 FROM ${name}_audiences WHERE id = ${name}.audience)`;
    const sql = `SELECT entry, version, seq, ${audience} AS audience, ${this.columns} FROM ${name} WHERE ${where}`;
    const { after = 0, upTo = Infinity } = within ?? {};
    for await (const { byEntry } of select<Row & ProjectedRow>(reader, this, {
      sql,
      parameters,
      undone,
      after,
      upTo,
    }))
      yield* paced([...byEntry.values()].flat());
  }

  private async audiencesSeen(db: Database, { viewerFilter }: Reader): Promise<number[]> {
    const all = db.prepare<[], { id: number; audiences: string; seq: number }>(
      `SELECT id, audiences, seq FROM ${this.name}_audiences`,
    );
    const seen = [PUBLIC];
    for await (const { id, audiences, seq } of paced(all.iterate())) {
      const [audience, ...disclosedTo] = JSON.parse(audiences) as Audiences;
      if (viewerFilter.seesEvent({ seq, audience, disclosedTo })) seen.push(id);
    }
    return seen;
  }

  /**
   * Events share an id only if every viewer will always see both or neither. An undo frees a character's id for
   * someone else, so that takes the same audiences, and the same creation of each character that they name. And no
   * unsealing may lie between them.
   */
  private audienceId(db: Database, history: HistoryIndex, seq: number, audiences: Audiences): number {
    if (audiences.includes(EVERYONE)) return PUBLIC;
    const creations: (number | undefined)[] = [];
    for (const one of audiences) {
      const named = one === EVERYONE ? [] : [...(one.characters ?? []), ...(one.sheets ?? [])];
      for (const character of named) creations.push(history.creationOf(character, seq));
    }
    const unsealing = history.unsealings.before(seq) ?? [];
    const key = [JSON.stringify(audiences), JSON.stringify(creations.concat(unsealing))];
    const known = db
      .prepare<string[], { id: number }>(
        `SELECT id FROM ${this.name}_audiences WHERE audiences = ? AND creations = ?`,
      )
      .get(...key);
    return (
      known?.id ??
      Number(
        db.prepare(`INSERT INTO ${this.name}_audiences VALUES (NULL, ?, ?, ?)`).run(...key, seq)
          .lastInsertRowid,
      )
    );
  }

  /** Replaces the rows of the entries that a reversal restates, and marks those that it takes out or brings back. */
  private async reverse(
    db: Database,
    reversal: Entry,
    timeline: Timeline,
    insertRows: InsertRows,
  ): Promise<void> {
    const { history } = timeline;
    const standing = `entry = ? AND undone < ${SUPERSEDED}`;
    for await (const entry of entriesRestatedBy(reversal, timeline)) {
      this.update(db, `undone = ${SUPERSEDED}`, standing, entry.seq);
      insertRows(entry, reversal.seq);
      this.addToTotals(db, 1, standing, entry.seq);
    }
    for await (const seq of paced(history.reversedBy(reversal.seq)))
      this.update(db, `undone = ${Number(history.reversals.isUndone(seq, reversal.seq))}`, standing, seq);
  }

  /** Restated events may share a number, and have different audiences. */
  private disclose(db: Database, history: HistoryIndex, seq: number, to: Audience): void {
    const { name } = this;
    const ofEvent = `entry = (SELECT min(entry) FROM ${name} WHERE entry >= ?1) AND ${name}.seq = ?1`;
    const secrets = db
      .prepare<[number], { version: number; place: number; audiences: string }>(
        `SELECT DISTINCT version, place, audiences FROM ${name} JOIN ${name}_audiences ON id = audience WHERE ${ofEvent}`,
      )
      .all(seq);
    for (const { version, place, audiences } of secrets) {
      const wider = this.audienceId(db, history, seq, [...(JSON.parse(audiences) as Audiences), to]);
      this.update(db, `audience = ${wider}`, `${ofEvent} AND version = ${version} AND place = ${place}`, seq);
    }
  }

  /** Changes some rows, and moves their sums from the totals that they were in to those that they now belong to. */
  private update(db: Database, change: string, where: string, key: number): void {
    if (this.addToTotals(db, -1, where, key) === 0) return;
    db.prepare(`UPDATE ${this.name} SET ${change} WHERE ${where}`).run(key);
    this.addToTotals(db, 1, where, key);
  }

  private addToTotals(db: Database, sign: number, where: string, ...parameters: number[]): number {
    const { name, sums } = this.definition;
    const signed = sums.map((sum) => `${sign} * ${sum}`).join();
    const sql = `INSERT INTO ${name}_totals SELECT audience, undone, ${this.by}, ${signed} FROM ${name} WHERE ${where}`;
    return db.prepare(`${sql} ${this.orAdd}`).run(...parameters).changes;
  }
}

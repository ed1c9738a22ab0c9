import type { Append, Read } from '../arguments.js';
import { OutcomeUnknown, StreamDeleted } from '../errors.js';
import { NO_STREAM, type ReadResult, type StoredRecord } from '../event-store.js';
import { LimitedRead } from '../limited-read.js';
import { describeError } from '../reasons.js';
import { AFTER_ANY_NAME, TOMBSTONE } from '../tombstone.js';
import type { Database } from './database.js';

/** A commit that fails with one of these result codes never got its last frame into the log. */
const NOT_COMMITTED = { SQLITE_BUSY: 5, SQLITE_FULL: 13, SQLITE_IOERR_WRITE: 778 };

const FROM_REVISION = 'FROM events WHERE stream = (SELECT id FROM streams WHERE name = ?) AND revision >= ?';
const LAST = 'ORDER BY revision DESC LIMIT 1';

/** Rows up to this size are fetched many at a time, which takes half as long as one by one. */
const SMALL_ROWS = { bytes: 4096, atOnce: 256 };
const IS_SMALL = `octet_length(data) + octet_length(metadata) <= ${SMALL_ROWS.bytes}`;

type Row = [revision: number, type: string, data: string, metadata: string];

function prepare(db: Database) {
  return {
    begin: db.prepare('BEGIN IMMEDIATE'),
    commit: db.prepare('COMMIT'),
    rollback: db.prepare('ROLLBACK'),
    head: db.prepare<[string], { id: number; revision: number | null }>(
      `SELECT id, (SELECT max(revision) FROM events WHERE stream = streams.id) AS revision
       FROM streams WHERE name = ?`,
    ),
    addStream: db.prepare<[string]>('INSERT INTO streams (name) VALUES (?)'),
    addRecord: db.prepare<[number | bigint, number, string, string, string, string]>(
      'INSERT INTO events (stream, revision, id, type, data, metadata) VALUES (?, ?, ?, ?, ?, ?)',
    ),
    idAt: db.prepare<[number, number], { id: string }>(
      'SELECT id FROM events WHERE stream = ? AND revision = ?',
    ),
    lastRevision: db.prepare<[string, number], [number]>(`SELECT revision ${FROM_REVISION} ${LAST}`, {
      arrays: true,
    }),
    last: db.prepare<[string, number], StoredRecord>(
      `SELECT revision, type, data, metadata ${FROM_REVISION} ${LAST}`,
    ),
    list: db.prepare<[string, string, string | null], { name: string }>(
      `SELECT name FROM streams WHERE name > ?1 AND name < ?2
         AND (SELECT max(revision) FROM events WHERE stream = streams.id) < ${TOMBSTONE.revision}
         AND (?3 IS NULL OR ?3 = (SELECT type FROM events WHERE stream = streams.id AND revision = 0))`,
    ),
    read: db.prepare<[string, number], Row>(
      `SELECT revision, type, data, metadata ${FROM_REVISION} ORDER BY revision`,
      { arrays: true },
    ),
    // With a bare `?` for its limit, SQLite would compile the statement again for each read.
    readSmall: db.prepare<[string, number, number], Row | [number, string, null, null]>(
      `SELECT revision, type, iif(${IS_SMALL}, data, NULL), iif(${IS_SMALL}, metadata, NULL)
       ${FROM_REVISION} ORDER BY revision LIMIT +?`,
      { arrays: true },
    ),
    lastPosition: db.prepare<[], { position: number | null }>('SELECT max(position) AS position FROM events'),
    appendedSince: db.prepare<[number], { name: string }>(
      'SELECT name FROM streams WHERE id IN (SELECT stream FROM events WHERE position > ?)',
    ),
  };
}

/** Everything the store asks of its tables. All of it is synchronous, so no read can see an open transaction. */
export class Tables {
  private readonly sql: ReturnType<typeof prepare>;

  constructor(private readonly db: Database) {
    this.sql = prepare(db);
  }

  write(appends: readonly Append[]): boolean[] {
    this.sql.begin.run();
    try {
      const appended = appends.map((append) => this.writeOne(append));
      this.commit();
      return appended;
    } finally {
      if (this.db.inTransaction) this.sql.rollback.run();
    }
  }

  read(read: Read): ReadResult {
    const limited = new LimitedRead(read);
    // Most reads find nothing, and this look-up costs a third of what an iterator does.
    const last = this.sql.lastRevision.get(read.stream, read.fromRevision);
    if (!last) return limited.result;
    if (last[0] === TOMBSTONE.revision) throw new StreamDeleted(read.stream);
    for (const [revision, type, data, metadata] of this.readRows(read)) {
      // Another process may have deleted the stream since that look-up.
      if (revision === TOMBSTONE.revision) throw new StreamDeleted(read.stream);
      if (!limited.add({ revision, type, data, metadata })) break;
    }
    return limited.result;
  }

  last(stream: string): StoredRecord | undefined {
    const row = this.sql.last.get(stream, 0);
    return row && { ...row };
  }

  list(prefix: string, firstType: string | undefined): string[] {
    return this.sql.list.all(prefix, prefix + AFTER_ANY_NAME, firstType ?? null).map(({ name }) => name);
  }

  /** Positions order the records of all streams as they were committed. */
  lastPosition(): number {
    return this.sql.lastPosition.get()?.position ?? 0;
  }

  streamsAppendedSince(position: number): string[] {
    return this.sql.appendedSince.all(position).map(({ name }) => name);
  }

  /** A large row is fetched only when it is asked for, so that a limit of bytes also limits memory. */
  private *readRows({ stream, fromRevision, count }: Read): Generator<Row> {
    for (let [from, left] = [fromRevision, count]; left > 0; left -= SMALL_ROWS.atOnce) {
      const rows = this.sql.readSmall.all(stream, from, Math.min(left, SMALL_ROWS.atOnce));
      for (const row of rows) {
        if (row[2] === null) {
          yield* this.sql.read.iterate(stream, row[0]);
          return;
        }
        yield row;
        from = row[0] + 1;
      }
      if (rows.length < SMALL_ROWS.atOnce) return;
    }
  }

  private writeOne({ stream, expectedRevision, records }: Append): boolean {
    const head = this.sql.head.get(stream);
    const first = expectedRevision + 1;
    if ((head?.revision ?? NO_STREAM) !== expectedRevision) {
      return !!head && records.every(({ id }, index) => this.sql.idAt.get(head.id, first + index)?.id === id);
    }
    const streamId = head?.id ?? this.sql.addStream.run(stream).lastInsertRowid;
    records.forEach(({ id, type, data, metadata }, index) => {
      this.sql.addRecord.run(streamId, first + index, id, type, data, metadata);
    });
    return true;
  }

  private commit(): void {
    try {
      this.sql.commit.run();
    } catch (cause) {
      if (Object.values(NOT_COMMITTED).includes(Number((cause as { errcode?: number }).errcode))) throw cause;
      throw new OutcomeUnknown(`SQLite did not confirm a commit: ${describeError(cause)}.`, { cause });
    }
  }
}

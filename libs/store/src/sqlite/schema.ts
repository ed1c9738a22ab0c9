import { newerFormat, NOT_A_LEDGER } from '../reasons.js';
import type { Database } from './database.js';

/** "CLgr", in the file's header. */
export const APPLICATION_ID = 0x434c6772;

const REFUSE = `BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END`;

/** Format N is the first N of these. A released migration is never edited. */
const MIGRATIONS = [
  `CREATE TABLE streams (
     id   INTEGER PRIMARY KEY,
     name TEXT NOT NULL UNIQUE
   ) STRICT;

   CREATE TABLE events (
     position INTEGER PRIMARY KEY,
     stream   INTEGER NOT NULL REFERENCES streams,
     revision INTEGER NOT NULL,
     id       TEXT NOT NULL,
     type     TEXT NOT NULL,
     data     TEXT NOT NULL,
     metadata TEXT NOT NULL,
     UNIQUE (stream, revision)
   ) STRICT;

   CREATE TRIGGER events_refuse_update BEFORE UPDATE ON events ${REFUSE};
   CREATE TRIGGER events_refuse_delete BEFORE DELETE ON events ${REFUSE};
   CREATE TRIGGER streams_refuse_update BEFORE UPDATE ON streams ${REFUSE};
   CREATE TRIGGER streams_refuse_delete BEFORE DELETE ON streams ${REFUSE};

   -- REPLACE removes a row without firing a DELETE trigger.
   CREATE TRIGGER events_refuse_replace BEFORE INSERT ON events
   WHEN EXISTS (SELECT 1 FROM events WHERE stream = NEW.stream AND revision = NEW.revision)
     OR EXISTS (SELECT 1 FROM events WHERE position = NEW.position) ${REFUSE};
   CREATE TRIGGER streams_refuse_replace BEFORE INSERT ON streams
   WHEN EXISTS (SELECT 1 FROM streams WHERE id = NEW.id OR name = NEW.name) ${REFUSE};`,
];

/** Brings an empty or older file to today's format. Any other file is refused before it is written to. */
export function migrate(db: Database): void {
  const format = db.transaction(() => readFormat(db));
  db.exec('PRAGMA journal_mode = WAL');
  db.exec('PRAGMA synchronous = FULL');
  // On macOS a plain fsync stops at the drive's cache.
  db.exec('PRAGMA fullfsync = ON');
  // Deleted rows and freed pages are overwritten with zeroes.
  db.exec('PRAGMA secure_delete = ON');
  if (format === MIGRATIONS.length) return;

  db.transaction(() => {
    // Asked again under the write lock, since another process may have got here first.
    for (const migration of MIGRATIONS.slice(readFormat(db))) db.exec(migration);
    db.exec(`PRAGMA application_id = ${APPLICATION_ID}`);
    db.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
  }, 'IMMEDIATE');
}

/**
 * Lifts the triggers that guard `events`, or only the one named, while `work` runs. Call it inside a transaction, so
 * that no other connection ever finds them missing.
 */
export function whileUnguarded(db: Database, work: () => unknown, only?: string): void {
  const triggers = db
    .prepare<[], { name: string; sql: string }>(
      `SELECT name, sql FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'events'`,
    )
    .all()
    .filter(({ name }) => name === (only ?? name));
  for (const { name } of triggers) db.exec(`DROP TRIGGER "${name}"`);
  work();
  for (const { sql } of triggers) db.exec(sql);
}

/** 0 for an empty file. */
export function readFormat(db: Database): number {
  const application = db.value('PRAGMA application_id');
  const format = Number(db.value('PRAGMA user_version'));
  if (application === 0 && format === 0 && !db.value('SELECT 1 FROM sqlite_schema')) return 0;
  if (application !== APPLICATION_ID) throw new Error(NOT_A_LEDGER);
  if (format > MIGRATIONS.length) throw new Error(newerFormat(format, MIGRATIONS.length));
  return format;
}

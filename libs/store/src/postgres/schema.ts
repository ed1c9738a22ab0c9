import type { ClientBase } from 'pg';
import { newerFormat, NOT_A_LEDGER, describeError } from '../reasons.js';
import { APPEND_LOCK, CHANNEL, DELETING, MIGRATION_LOCK } from './names.js';
import { PURGES } from './purge-schema.js';
import { BEGIN } from './session.js';

/** A database in format N has had the first N of these. Any change of schema is a new one. */
const MIGRATIONS = [
  `CREATE TABLE campaign_ledger.migrations (
     format     integer PRIMARY KEY,
     applied_at timestamptz NOT NULL DEFAULT now()
   );

   -- Text, since jsonb would not return the bytes it was given.
   CREATE TABLE campaign_ledger.events (
     revision bigint NOT NULL,
     id       uuid NOT NULL,
     stream   text COLLATE "C" NOT NULL,
     type     text NOT NULL,
     data     text NOT NULL,
     metadata text NOT NULL,
     PRIMARY KEY (stream, revision)
   );

   CREATE FUNCTION campaign_ledger.refuse() RETURNS trigger LANGUAGE plpgsql AS $$
   BEGIN
     RAISE EXCEPTION 'the ledger is append-only';
   END $$;

   CREATE TRIGGER events_refuse_change BEFORE UPDATE OR DELETE OR TRUNCATE ON campaign_ledger.events
   FOR EACH STATEMENT EXECUTE FUNCTION campaign_ledger.refuse();
   ALTER TABLE campaign_ledger.events ENABLE ALWAYS TRIGGER events_refuse_change;`,

  // Lets streams be deleted. A released database in format 1 has other versions of these three functions.
  `CREATE OR REPLACE FUNCTION campaign_ledger.refuse() RETURNS trigger LANGUAGE plpgsql AS $$
   BEGIN
     IF TG_OP = 'DELETE' AND current_setting('${DELETING}', true) = 'on' THEN RETURN NULL; END IF;
     RAISE EXCEPTION 'the ledger is append-only';
   END $$;

   DROP FUNCTION IF EXISTS campaign_ledger.append_unchecked;

   -- Makes several appends, and returns whether each is now in its stream. Append N has the next counts[N] records.
   -- The primary key settles races: inserting an append's first record waits for any transaction that claims the same
   -- place, so a resend learns what became of its original. Streams are taken in order of name, which rules out deadlock.
   CREATE OR REPLACE FUNCTION campaign_ledger.append(
     streams text[], expected_revisions bigint[], counts integer[],
     ids uuid[], types text[], bodies text[], metadatas text[]
   ) RETURNS boolean[] LANGUAGE plpgsql AS $$
   DECLARE
     appended boolean[] := array_fill(false, ARRAY[cardinality(streams)]);
     a record;
   BEGIN
     PERFORM pg_advisory_xact_lock_shared(${APPEND_LOCK});
     FOR a IN
       SELECT n, stream, expected, count, (sum(count) OVER (ORDER BY n) - count + 1)::integer AS first
       FROM unnest(streams, expected_revisions, counts) WITH ORDINALITY AS given (stream, expected, count, n)
       ORDER BY stream COLLATE "C", n
     LOOP
       -- Deletion leaves a gap in a stream's revisions, where the primary key would not stop a late append.
       CONTINUE WHEN a.expected + 1 <
         (SELECT min(revision) FROM campaign_ledger.events WHERE stream = a.stream AND revision > a.expected);

       INSERT INTO campaign_ledger.events (stream, revision, id, type, data, metadata)
       SELECT a.stream, a.expected + 1, ids[a.first], types[a.first], bodies[a.first], metadatas[a.first]
       WHERE a.expected = -1
          OR EXISTS (SELECT FROM campaign_ledger.events WHERE stream = a.stream AND revision = a.expected)
       ON CONFLICT DO NOTHING;

       IF FOUND THEN
         FOR i IN a.first + 1 .. a.first + a.count - 1 LOOP
           INSERT INTO campaign_ledger.events (stream, revision, id, type, data, metadata)
           VALUES (a.stream, a.expected + 1 + i - a.first, ids[i], types[i], bodies[i], metadatas[i]);
         END LOOP;
         PERFORM pg_notify('${CHANNEL}', a.stream);
         appended[a.n] := true;
       ELSE
         appended[a.n] := ids[a.first : a.first + a.count - 1] = ARRAY(
           SELECT id FROM campaign_ledger.events
           WHERE stream = a.stream AND revision BETWEEN a.expected + 1 AND a.expected + a.count
           ORDER BY revision
         );
       END IF;
     END LOOP;
     RETURN appended;
   END $$;`,

  PURGES,
];

/** Brings the schema to today's format, in one transaction. At that format it needs no right to create anything. */
export async function migrate(client: ClientBase): Promise<void> {
  await client.query(`${BEGIN}; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  let format = await readFormat(client);
  for (const migration of MIGRATIONS.slice(format)) {
    await client.query(migration).catch(explainFailure);
    await client.query('INSERT INTO campaign_ledger.migrations (format) VALUES ($1)', [++format]);
  }
  await client.query('COMMIT');
}

function explainFailure(error: unknown): never {
  const advice = `It needs migrating to format ${MIGRATIONS.length}, by a role that owns the schema`;
  throw new Error(`${describeError(error)}. ${advice}`);
}

/** Reads the format, and makes the schema if there is none. An administrator may have made an empty one: format 0. */
async function readFormat(client: ClientBase): Promise<number> {
  const { rows } = await client.query<{ name: string | null }>(
    `SELECT relname AS name FROM pg_namespace LEFT JOIN pg_class ON relnamespace = pg_namespace.oid
     WHERE nspname = 'campaign_ledger'`,
  );
  if (rows.length === 0) await client.query('CREATE SCHEMA campaign_ledger');
  if (rows.every(({ name }) => name === null)) return 0;
  if (!rows.some(({ name }) => name === 'migrations')) throw new Error(NOT_A_LEDGER);

  const applied = await client.query<{ format: number }>('SELECT format FROM campaign_ledger.migrations');
  const format = Math.max(0, ...applied.rows.map((row) => row.format));
  if (format > MIGRATIONS.length) throw new Error(newerFormat(format, MIGRATIONS.length));
  return format;
}

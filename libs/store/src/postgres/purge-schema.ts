// A deleted row stays in its table's files until the table is written afresh. VACUUM FULL does that under a lock which
// would fail every campaign's commands, and keeps the rows that any open transaction might want. So a purge copies the
// table in short steps, while a trigger passes changes on to the copy, and then swaps the two.
//
// All that a purge knows is in the database, and each step is one transaction. So it works through a pooler, and any
// server can finish what another began. The steps run with the rights of the role that migrated.
import { APPEND_LOCK } from './names.js';

/** ANALYZE would keep samples of the records, in a catalogue that the ledger may not be allowed to clear. */
const NO_SAMPLES = 'ALTER data SET STATISTICS 0, ALTER metadata SET STATISTICS 0';

const AS_OWNER = 'SECURITY DEFINER SET search_path = pg_catalog, pg_temp';

/** Names the table's file. It stays the same through a purge, and changes when a dump is loaded. */
export const TABLE_FILE = `
  (SELECT CASE WHEN new_file = file THEN first_file ELSE file END
   FROM campaign_ledger.purges, pg_relation_filenode('campaign_ledger.events') AS file)`;

/** The migration to format 3. */
export const PURGES = `
  ALTER TABLE campaign_ledger.events ${NO_SAMPLES};

  -- One row: how many copies have begun and ended, and the last record that the present one has reached.
  CREATE TABLE campaign_ledger.purges (
    begun      bigint NOT NULL DEFAULT 0,
    ended      bigint NOT NULL DEFAULT 0,
    stream     text COLLATE "C" NOT NULL DEFAULT '',
    revision   bigint NOT NULL DEFAULT 0,
    first_file oid,
    new_file   oid
  );
  INSERT INTO campaign_ledger.purges DEFAULT VALUES;
  GRANT SELECT ON campaign_ledger.purges TO PUBLIC;

  CREATE FUNCTION campaign_ledger.pass_on() RETURNS trigger LANGUAGE plpgsql ${AS_OWNER} AS $$
  DECLARE
    changed record;
  BEGIN
    IF TG_OP = 'DELETE' THEN changed := OLD; ELSE changed := NEW; END IF;
    DELETE FROM campaign_ledger.copy WHERE stream = changed.stream AND revision = changed.revision;
    INSERT INTO campaign_ledger.copy
    SELECT * FROM campaign_ledger.events WHERE stream = changed.stream AND revision = changed.revision;
    RETURN NULL;
  END $$;

  CREATE FUNCTION campaign_ledger.begin_copy() RETURNS void LANGUAGE plpgsql AS $$
  DECLARE
    name text;
  BEGIN
    -- A view would stop the swap, and a publication or a policy would be lost in it.
    SELECT pg_describe_object(classid, objid, 0) INTO name FROM pg_depend
    WHERE refobjid = 'campaign_ledger.events'::regclass AND refclassid = 'pg_class'::regclass
      AND classid IN ('pg_rewrite'::regclass, 'pg_policy'::regclass)
    UNION ALL SELECT 'publication ' || pubname FROM pg_publication_tables
    WHERE schemaname = 'campaign_ledger' AND tablename = 'events';
    IF FOUND THEN RAISE EXCEPTION 'the table cannot be written afresh while % depends on it', name; END IF;

    EXECUTE 'CREATE TABLE campaign_ledger.copy (LIKE campaign_ledger.events INCLUDING ALL)' || coalesce(
      (SELECT format(' TABLESPACE %I', spcname) FROM pg_tablespace JOIN pg_class ON reltablespace = pg_tablespace.oid
       WHERE pg_class.oid = 'campaign_ledger.events'::regclass), '');
    ALTER TABLE campaign_ledger.copy ${NO_SAMPLES}, SET (autovacuum_enabled = false);
    FOR name IN
      SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
      FROM pg_class, aclexplode(relacl) WHERE oid = 'campaign_ledger.copy'::regclass AND grantee <> relowner
    LOOP
      EXECUTE format('REVOKE ALL ON campaign_ledger.copy FROM %s', name);
    END LOOP;
    CREATE TRIGGER events_pass_on AFTER INSERT OR DELETE ON campaign_ledger.events
    FOR EACH ROW EXECUTE FUNCTION campaign_ledger.pass_on();
    ALTER TABLE campaign_ledger.events ENABLE ALWAYS TRIGGER events_pass_on;
    UPDATE campaign_ledger.purges SET begun = begun + 1, stream = '';
  END $$;

  -- Copies for about 20 ms, and returns whether it has reached the end.
  CREATE FUNCTION campaign_ledger.copy_more() RETURNS boolean LANGUAGE plpgsql AS $$
  DECLARE
    reached record;
    began timestamptz := clock_timestamp();
  BEGIN
    PERFORM pg_advisory_xact_lock_shared(${APPEND_LOCK});
    SELECT stream, revision INTO reached FROM campaign_ledger.purges;
    LOOP
      WITH batch AS (
        SELECT * FROM campaign_ledger.events WHERE (stream, revision) > (reached.stream, reached.revision)
        ORDER BY stream, revision LIMIT 64
      ), copied AS (INSERT INTO campaign_ledger.copy SELECT * FROM batch ON CONFLICT DO NOTHING)
      SELECT stream, revision INTO reached FROM batch ORDER BY stream DESC, revision DESC LIMIT 1;
      IF NOT FOUND THEN RETURN true; END IF;
      EXIT WHEN clock_timestamp() NOT BETWEEN began AND began + interval '20 ms';
    END LOOP;
    UPDATE campaign_ledger.purges SET stream = reached.stream, revision = reached.revision;
    RETURN false;
  END $$;

  -- Puts the copy in the table's place, with the same owner, rights and triggers.
  CREATE FUNCTION campaign_ledger.swap() RETURNS void LANGUAGE plpgsql AS $$
  DECLARE
    steps text[];
    step text;
  BEGIN
    -- A dump that began before the copy, and has yet to lock the table, would find the new one empty.
    IF EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'pg_dump') THEN
      RAISE lock_not_available USING MESSAGE = 'a backup is being made';
    END IF;
    LOCK campaign_ledger.events, campaign_ledger.copy;
    DROP TRIGGER events_pass_on ON campaign_ledger.events;
    steps := ARRAY(
      SELECT format('ALTER TABLE campaign_ledger.events OWNER TO %s', relowner::regrole)
      FROM pg_class WHERE oid = 'campaign_ledger.events'::regclass
    ) || ARRAY(
      SELECT format('GRANT %s %s ON campaign_ledger.events TO %s %s', privilege_type, columns,
        CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
        CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
      FROM (
        SELECT '', relacl FROM pg_class WHERE oid = 'campaign_ledger.events'::regclass
        UNION ALL SELECT format('(%I)', attname), attacl FROM pg_attribute WHERE attrelid = 'campaign_ledger.events'::regclass
      ) AS rights (columns, list), aclexplode(list)
    ) || ARRAY(
      SELECT format('%s; ALTER TABLE campaign_ledger.events %s TRIGGER %I', pg_get_triggerdef(oid),
        CASE tgenabled WHEN 'A' THEN 'ENABLE ALWAYS' WHEN 'R' THEN 'ENABLE REPLICA' WHEN 'D' THEN 'DISABLE' ELSE 'ENABLE' END,
        tgname)
      FROM pg_trigger WHERE tgrelid = 'campaign_ledger.events'::regclass AND NOT tgisinternal
    );
    UPDATE campaign_ledger.purges
    SET ended = begun, stream = '', first_file = ${TABLE_FILE}, new_file = pg_relation_filenode('campaign_ledger.copy');
    DROP TABLE campaign_ledger.events;
    ALTER TABLE campaign_ledger.copy RESET (autovacuum_enabled);
    ALTER TABLE campaign_ledger.copy RENAME TO events;
    ALTER INDEX campaign_ledger.copy_pkey RENAME TO events_pkey;
    FOREACH step IN ARRAY steps LOOP EXECUTE step; END LOOP;
  END $$;

  -- Takes one step towards the end of the copy with this number. It returns 'more', 'done' or 'full'.
  CREATE FUNCTION campaign_ledger.purge(wanted bigint) RETURNS text LANGUAGE plpgsql ${AS_OWNER} AS $$
  DECLARE
    state record;
  BEGIN
    IF NOT has_table_privilege(session_user, 'campaign_ledger.events', 'DELETE') THEN RAISE insufficient_privilege; END IF;
    SELECT begun, ended INTO state FROM campaign_ledger.purges FOR UPDATE;
    IF state.ended >= wanted THEN RETURN 'done'; END IF;
    IF state.begun = state.ended THEN
      PERFORM campaign_ledger.begin_copy();
      RETURN 'more';
    END IF;
    BEGIN
      IF campaign_ledger.copy_more() THEN PERFORM campaign_ledger.swap(); END IF;
      RETURN 'more';
    EXCEPTION WHEN disk_full THEN
      -- Play needs the room more.
      LOCK campaign_ledger.events;
      DROP TRIGGER events_pass_on ON campaign_ledger.events;
      DROP TABLE campaign_ledger.copy;
      UPDATE campaign_ledger.purges SET begun = ended;
      RETURN 'full';
    END;
  END $$;`;

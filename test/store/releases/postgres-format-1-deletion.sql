-- What release 1.1.0 added to format 1 at its first deletion. Never edit it.
CREATE OR REPLACE FUNCTION campaign_ledger.refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' AND current_setting('campaign_ledger.deleting', true) = 'on' THEN RETURN NULL; END IF;
  RAISE EXCEPTION 'the ledger is append-only';
END $$;

ALTER FUNCTION campaign_ledger.append RENAME TO append_unchecked;

CREATE FUNCTION campaign_ledger.append(
  streams text[], expected_revisions bigint[], counts integer[],
  ids uuid[], types text[], bodies text[], metadatas text[]
) RETURNS boolean[] LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock_shared(1129080691);
  FOR n IN 1 .. cardinality(streams) LOOP
    IF (SELECT min(revision) FROM campaign_ledger.events WHERE stream = streams[n] AND revision > expected_revisions[n])
       > expected_revisions[n] + 1
    THEN -- No record is at this revision, or at the ones after it that a resend is compared with.
      expected_revisions[n] := -2 - counts[n];
    END IF;
  END LOOP;
  RETURN campaign_ledger.append_unchecked(streams, expected_revisions, counts, ids, types, bodies, metadatas);
END $$;

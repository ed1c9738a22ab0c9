-- The schema that releases 1.0.0 and 1.1.0 made on opening. Never edit it.
CREATE SCHEMA campaign_ledger;

CREATE TABLE campaign_ledger.migrations (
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
ALTER TABLE campaign_ledger.events ENABLE ALWAYS TRIGGER events_refuse_change;

-- Makes several appends, and says of each whether its stream now holds it. Append N has the next counts[N]
-- records. The primary key is the only lock: inserting an append's first record waits for any transaction that
-- claims the same place, so a resend learns what became of its original. Streams are taken in order of name,
-- which rules out deadlock.
CREATE FUNCTION campaign_ledger.append(
  streams text[], expected_revisions bigint[], counts integer[],
  ids uuid[], types text[], bodies text[], metadatas text[]
) RETURNS boolean[] LANGUAGE plpgsql AS $$
DECLARE
  held boolean[] := array_fill(false, ARRAY[cardinality(streams)]);
  a record;
BEGIN
  FOR a IN
    SELECT n, stream, expected, count, (sum(count) OVER (ORDER BY n) - count + 1)::integer AS first
    FROM unnest(streams, expected_revisions, counts) WITH ORDINALITY AS given (stream, expected, count, n)
    ORDER BY stream COLLATE "C", n
  LOOP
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
      PERFORM pg_notify('campaign_ledger', a.stream);
      held[a.n] := true;
    ELSE
      held[a.n] := ids[a.first : a.first + a.count - 1] = ARRAY(
        SELECT id FROM campaign_ledger.events
        WHERE stream = a.stream AND revision BETWEEN a.expected + 1 AND a.expected + a.count
        ORDER BY revision
      );
    END IF;
  END LOOP;
  RETURN held;
END $$;

INSERT INTO campaign_ledger.migrations (format) VALUES (1);

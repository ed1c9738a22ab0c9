import type { Pool } from 'pg';
import type { Read } from '../arguments.js';
import { StreamDeleted } from '../errors.js';
import type { ReadResult, StoredRecord } from '../event-store.js';
import { takeUpTo } from '../limited-read.js';
import { AFTER_ANY_NAME, TOMBSTONE } from '../tombstone.js';
import { query } from './connections.js';

interface Waiting extends Read {
  readonly resolve: (result: ReadResult) => void;
  readonly reject: (reason: unknown) => void;
}

type Row = [read: number, revision: string, type: string, data: string, metadata: string];

const MAX_READS_PER_QUERY = 32;

/**
 * Reads several ranges. A read of a deleted stream starts at its tombstone. `octet_length` reads only a long value's
 * header, so a record past the limit of bytes is never fetched.
 */
const READ_RANGES = `
  SELECT n::integer - 1, revision, type, data, metadata
  FROM unnest($1::text[], $2::bigint[], $3::bigint[], $4::bigint[])
    WITH ORDINALITY AS wanted (name, first, count, bytes, n),
  LATERAL (
    SELECT revision, type, data, metadata,
      sum(octet_length(data) + octet_length(metadata))
        OVER (ORDER BY revision ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS bytes_before
    FROM campaign_ledger.events
    WHERE stream = wanted.name AND revision >= coalesce(
      (SELECT revision FROM campaign_ledger.events WHERE stream = wanted.name AND revision = ${TOMBSTONE.revision}),
      wanted.first
    )
    ORDER BY revision LIMIT wanted.count
  ) AS found
  WHERE bytes_before IS NULL OR bytes_before < wanted.bytes`;

/** Sends the reads of one turn of the event loop as one query. Most find nothing, so the round trip is their cost. */
export class Reads {
  private readonly waiting: Waiting[] = [];

  constructor(private readonly pool: Pool) {}

  add(read: Read): Promise<ReadResult> {
    return new Promise((resolve, reject) => {
      if (this.waiting.length === 0) setImmediate(() => this.flush());
      this.waiting.push({ ...read, resolve, reject });
    });
  }

  private flush(): void {
    while (this.waiting.length > 0) void this.answer(this.waiting.splice(0, MAX_READS_PER_QUERY));
  }

  private async answer(reads: readonly Waiting[]): Promise<void> {
    try {
      const statement = {
        name: 'read',
        text: READ_RANGES,
        values: [
          reads.map(({ stream }) => stream),
          reads.map(({ fromRevision }) => fromRevision),
          reads.map(({ count }) => count),
          reads.map(({ bytes }) => bytes),
        ],
      };
      const rows = await query<Row>(this.pool, statement);
      const found = reads.map((): StoredRecord[] => []);
      for (const [read, revision, type, data, metadata] of rows) {
        found[read]?.push({ revision: Number(revision), type, data, metadata });
      }
      // SQL does not promise that a join keeps its subquery's order, and sorting here cannot spill to disk.
      reads.forEach((read, index) => {
        const records = found[index]?.sort((a, b) => a.revision - b.revision) ?? [];
        if (records[0]?.revision === TOMBSTONE.revision) read.reject(new StreamDeleted(read.stream));
        else read.resolve(takeUpTo(records, read));
      });
    } catch (error) {
      for (const { reject } of reads) reject(error);
    }
  }
}

/** Steps from name to name along the primary key, so it costs a look-up for each stream and not for each record. */
const LIST = `
  WITH RECURSIVE found (name) AS (
    SELECT min(stream) FROM campaign_ledger.events WHERE stream > $1 AND stream < $2
    UNION ALL
    SELECT (SELECT min(stream) FROM campaign_ledger.events WHERE stream > name AND stream < $2)
    FROM found WHERE name IS NOT NULL
  )
  SELECT name FROM found
  WHERE (SELECT max(revision) FROM campaign_ledger.events WHERE stream = name) < ${TOMBSTONE.revision}
    AND ($3::text IS NULL OR $3 = (SELECT type FROM campaign_ledger.events WHERE stream = name AND revision = 0))`;

const LAST = `
  SELECT revision, type, data, metadata FROM campaign_ledger.events WHERE stream = $1 ORDER BY revision DESC LIMIT 1`;

export async function listStreams(pool: Pool, prefix: string, firstType?: string): Promise<string[]> {
  const values = [prefix, prefix + AFTER_ANY_NAME, firstType ?? null];
  return (await query<[string]>(pool, { name: 'list', text: LIST, values })).flat();
}

export async function readLast(pool: Pool, stream: string): Promise<StoredRecord | undefined> {
  const statement = { name: 'last', text: LAST, values: [stream] };
  const [row] = await query<[string, string, string, string]>(pool, statement);
  return row && { revision: Number(row[0]), type: row[1], data: row[2], metadata: row[3] };
}

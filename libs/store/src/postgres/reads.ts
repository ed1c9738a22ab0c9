import type { Pool } from 'pg';
import type { StoredRecord } from '../event-store.js';
import { unavailable } from './connections.js';

interface Read {
  readonly stream: string;
  readonly fromRevision: number;
  readonly limit: number;
  readonly resolve: (records: StoredRecord[]) => void;
  readonly reject: (reason: unknown) => void;
}

type Row = [read: number, revision: string, type: string, data: string, metadata: string];

const MAX_READS_PER_QUERY = 32;

const READ_RANGES = `
  SELECT n::integer - 1, revision, type, data, metadata
  FROM unnest($1::text[], $2::bigint[], $3::bigint[]) WITH ORDINALITY AS wanted (name, first, count, n),
  LATERAL (
    SELECT revision, type, data, metadata FROM campaign_ledger.events
    WHERE stream = wanted.name AND revision >= wanted.first ORDER BY revision LIMIT wanted.count
  ) AS found`;

/** Sends the reads of one turn of the event loop as one query. Most find nothing, so the round trip is their cost. */
export class Reads {
  private readonly waiting: Read[] = [];

  constructor(private readonly pool: Pool) {}

  add(stream: string, fromRevision: number, limit: number): Promise<StoredRecord[]> {
    return new Promise((resolve, reject) => {
      if (this.waiting.length === 0) setImmediate(() => this.flush());
      this.waiting.push({ stream, fromRevision, limit, resolve, reject });
    });
  }

  private flush(): void {
    while (this.waiting.length > 0) void this.answer(this.waiting.splice(0, MAX_READS_PER_QUERY));
  }

  private async answer(reads: readonly Read[]): Promise<void> {
    try {
      const { rows } = await this.pool.query<Row>({
        name: 'read',
        text: READ_RANGES,
        rowMode: 'array',
        values: [
          reads.map(({ stream }) => stream),
          reads.map(({ fromRevision }) => fromRevision),
          reads.map(({ limit }) => limit),
        ],
      });
      const found = reads.map((): StoredRecord[] => []);
      for (const [read, revision, type, data, metadata] of rows) {
        found[read]?.push({ revision: Number(revision), type, data, metadata });
      }
      // SQL does not promise that a join keeps its subquery's order, and sorting here cannot spill to disk.
      reads.forEach(({ resolve }, index) =>
        resolve(found[index]?.sort((a, b) => a.revision - b.revision) ?? []),
      );
    } catch (error) {
      for (const { reject } of reads) reject(unavailable(error));
    }
  }
}

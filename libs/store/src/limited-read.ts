import type { ReadLimits, ReadResult, StoredRecord } from './event-store.js';

/** The records of one read, taken one at a time until they reach either of its limits. */
export class LimitedRead {
  readonly result = { records: [] as StoredRecord[], more: false };
  private bytes = 0;

  constructor(private readonly limits: Required<ReadLimits>) {}

  /** Takes the record unless a limit was already reached, and says whether there is room for another. */
  add(record: StoredRecord): boolean {
    const { result, limits } = this;
    if (result.more) return false;
    this.bytes += Buffer.byteLength(record.data) + Buffer.byteLength(record.metadata);
    result.more = result.records.push(record) >= limits.count || this.bytes >= limits.bytes;
    return !result.more;
  }
}

/** Takes records until a limit is reached, and iterates no further. */
export function takeUpTo(records: Iterable<StoredRecord>, limits: Required<ReadLimits>): ReadResult {
  const read = new LimitedRead(limits);
  for (const record of records) if (!read.add(record)) break;
  return read.result;
}

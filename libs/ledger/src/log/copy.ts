import { appendSize, type EventStore, MAX_APPEND_BYTES, type NewRecord } from '@ledger/store';
import type { Entry } from '../format/entry.js';
import { isErased } from '../format/erasure.js';
import { ENTRY_LIMITS, toRecords } from '../format/records.js';
import { paced } from '../concurrency/event-loop.js';
import { append } from './append.js';

/** Small appends keep other campaigns' commits waiting only briefly, and leave room for the largest entry on top. */
const APPEND_BYTES = Math.min(64 * 1024, MAX_APPEND_BYTES - ENTRY_LIMITS.bytes);

/** Writes a history to a new stream with its hashes, and without its private metadata. Gives its erased entries. */
export async function copyHistory(
  store: EventStore,
  stream: string,
  history: AsyncIterable<Entry>,
): Promise<number[]> {
  const erased: number[] = [];
  let written = 0;
  let records: NewRecord[] = [];
  let bytes = 0;
  const flush = async () => {
    if (!(await append(store, stream, written, records)))
      throw new Error(`Something else is writing to ${stream}.`);
    written += records.length;
    [records, bytes] = [[], 0];
  };
  for await (const entry of paced(history)) {
    if (isErased(entry)) erased.push(entry.seq);
    const added = toRecords({ ...entry, private: undefined });
    records.push(...added);
    bytes += appendSize(added);
    if (bytes >= APPEND_BYTES) await flush();
  }
  if (records.length > 0) await flush();
  return erased;
}

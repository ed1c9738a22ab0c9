import { randomUUID } from 'node:crypto';
import type { EventStore, StoredRecord } from '@ledger/store';

const READ_LIMITS = { count: 1000, bytes: 64 * 1024 };

/** Reads a stream to its end, some records at a time. Each lot fits one append. */
export async function* recordsFrom(
  store: EventStore,
  stream: string,
  revision: number,
): AsyncGenerator<readonly StoredRecord[]> {
  for (let [from, more] = [revision, true]; more;) {
    const read = await store.read(stream, from, READ_LIMITS);
    const last = read.records.at(-1);
    if (!last) return;
    yield read.records;
    [from, more] = [last.revision + 1, read.more];
  }
}

export async function lengthOf(store: EventStore, stream: string): Promise<number> {
  return ((await store.readLast(stream))?.revision ?? -1) + 1;
}

/** Appends whatever a stream has in one store beyond its length in the other, private parts included. */
export async function copyRestOfStream(from: EventStore, to: EventStore, stream: string): Promise<void> {
  let length = await lengthOf(to, stream);
  for await (const records of recordsFrom(from, stream, length)) {
    const copies = records.map(({ type, data, metadata }) => ({ id: randomUUID(), type, data, metadata }));
    await to.append(stream, length - 1, copies);
    length += copies.length;
  }
}

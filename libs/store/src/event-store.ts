import { randomUUID } from 'node:crypto';

/** A record on its way into a stream. The store treats `data` and `metadata` as opaque JSON text. */
export interface NewRecord {
  /** A random UUID. It lets the store recognise an append that is sent twice. */
  readonly id: string;
  readonly type: string;
  readonly data: string;
  readonly metadata: string;
}

export function newRecord(type: string, data: object, metadata: object = {}): NewRecord {
  return { id: randomUUID(), type, data: JSON.stringify(data), metadata: JSON.stringify(metadata) };
}

export interface StoredRecord {
  /** The record's place in its stream, from 0. */
  readonly revision: number;
  readonly type: string;
  readonly data: string;
  readonly metadata: string;
}

export interface ReadLimits {
  /** The most records to read. */
  readonly count: number;
  /**
   * The read stops after the record that takes it to this many bytes of `data` and `metadata`, in UTF-8. So it gives
   * at least one record if there is one. Without it, only `count` limits the read.
   */
  readonly bytes?: number;
}

export interface ReadResult {
  readonly records: readonly StoredRecord[];
  /** True if the read reached a limit, so the stream may go on. False if the stream ends with these records. */
  readonly more: boolean;
}

/** The expected revision of a stream that has no records yet. */
export const NO_STREAM = -1;

/** The most that one append may hold, by {@link appendSize}. It is EventStoreDB's limit, and every store keeps it. */
export const MAX_APPEND_BYTES = 1024 * 1024;

export function appendSize(records: readonly NewRecord[]): number {
  let bytes = 0;
  for (const { type, data, metadata } of records) {
    bytes += Buffer.byteLength(data) + Buffer.byteLength(metadata) + 2 * type.length;
  }
  return bytes;
}

/** Append-only streams with EventStoreDB's semantics. Any number of processes may share one store. */
export interface EventStore {
  /**
   * Appends all the records or none, and resolves once they are durable. Sending the same ids again at the same
   * expected revision succeeds and writes nothing.
   *
   * @throws WrongRevision if the stream's last revision is not `expectedRevision`, or it has been deleted
   * @throws StoreUnavailable if nothing was written, and nothing will be
   * @throws OutcomeUnknown if the records may have been written, or may yet be
   */
  append(stream: string, expectedRevision: number, records: readonly NewRecord[]): Promise<void>;

  /**
   * Reads forwards from `fromRevision`, inclusive, to a limit or the end of the stream. An unknown stream is empty.
   * A read sees every append that was acknowledged before it began. Of an append still under way, EventStoreDB may
   * show only the first records; a later read gives the rest.
   *
   * @throws StreamDeleted
   * @throws StoreUnavailable
   */
  read(stream: string, fromRevision: number, limits: ReadLimits): Promise<ReadResult>;

  /** The stream's newest record, if it has any. It fails as `read` does. */
  readLast(stream: string): Promise<StoredRecord | undefined>;

  /**
   * The streams whose names begin with `prefix` and go on, in order, without the deleted ones. With `firstType`, only
   * those whose record 0 has that type. EventStoreDB searches its whole log for them, so ask seldom.
   *
   * @throws StoreUnavailable
   */
  list(prefix: string, firstType?: string): Promise<string[]>;

  /**
   * Removes the records before a revision, but never the stream's last. The rest keep their revisions, and a read from
   * an earlier one starts at the first that is left. An append whose records are gone is not recognised if sent again.
   *
   * @throws StoreUnavailable if it is not known to have finished. Calling it again is safe
   */
  truncate(stream: string, beforeRevision: number): Promise<void>;

  /**
   * Removes all of a stream's records, and closes its name for good, even if it has none yet. Its followers are told.
   *
   * @throws StoreUnavailable if it is not known to have finished. Calling it again is safe
   */
  delete(stream: string): Promise<void>;

  /**
   * Replaces some records of a stream that has never been truncated, to take a secret out of them. They keep their ids,
   * and one that is not there is passed over. In EventStoreDB it costs as much as copying the stream.
   *
   * @throws StoreUnavailable if it is not known to have finished. Calling it again is safe
   */
  redact(stream: string, records: readonly StoredRecord[]): Promise<void>;

  /**
   * Clears the database's files of every trace of what has been removed so far. EventStoreDB is only asked to begin.
   * It costs as much as copying the store, and other calls are served meanwhile.
   *
   * @throws StoreUnavailable if it is not known to have finished. Calling it again is safe
   */
  purge(): Promise<void>;

  /**
   * Calls `onAppend` soon after any process appends to the stream, and after any gap in which an append may have
   * been missed. It is a hint to read again, and may come without cause. Returns the function that stops it.
   */
  follow(stream: string, onAppend: () => void): () => void;

  /**
   * A value that changes when the database may have been restored under this connection. It can also change for other
   * reasons, such as a restart, and means nothing to another process.
   *
   * @throws StoreUnavailable
   */
  epoch(): Promise<string>;

  /** @throws StoreUnavailable if the store cannot be read, or still refuses appends since one of this process's failed */
  ping(): Promise<void>;

  close(): Promise<void>;
}

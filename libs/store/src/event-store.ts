/** A record on its way into a stream. The store treats `data` and `metadata` as opaque JSON text. */
export interface NewRecord {
  /** A random UUID. It lets the store recognise an append that is sent twice. */
  readonly id: string;
  readonly type: string;
  readonly data: string;
  readonly metadata: string;
}

export interface StoredRecord {
  /** The record's place in its stream, from 0. */
  readonly revision: number;
  readonly type: string;
  readonly data: string;
  readonly metadata: string;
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
   * @throws WrongRevision if the stream's last revision is not `expectedRevision`
   * @throws StoreUnavailable if nothing was written, and nothing will be
   * @throws OutcomeUnknown if the records may have been written, or may yet be
   */
  append(stream: string, expectedRevision: number, records: readonly NewRecord[]): Promise<void>;

  /**
   * Reads forwards from `fromRevision`, inclusive. Fewer than `limit` records means that the stream ends there: a
   * read sees every append acknowledged before it began, and is never cut short. An unknown stream is empty.
   *
   * @throws StoreUnavailable
   */
  read(stream: string, fromRevision: number, limit: number): Promise<StoredRecord[]>;

  /**
   * Calls `onGrowth` soon after any process appends to the stream, and after any gap in which an append may have
   * been missed. It is a hint to read again, and may come without cause. Returns the function that stops it.
   */
  follow(stream: string, onGrowth: () => void): () => void;

  /** @throws StoreUnavailable */
  ping(): Promise<void>;

  close(): Promise<void>;
}

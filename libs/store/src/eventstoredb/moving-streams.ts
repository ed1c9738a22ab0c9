import { randomUUID } from 'node:crypto';
import type { Adapter } from '../adapter.js';
import type { Append, Read } from '../arguments.js';
import { ignoreDeleted, StoreUnavailable, StreamDeleted, WrongRevision } from '../errors.js';
import { newRecord, type ReadResult, type StoredRecord } from '../event-store.js';
import type { Watch } from '../subscribers.js';
import { copyRecords, MOVED, Moves, ownName, type Streams } from './moves.js';

const isSame = (a: StoredRecord | undefined, b: StoredRecord) =>
  a?.type === b.type && a.data === b.data && a.metadata === b.metadata;

/**
 * Lets a record be replaced in a database that cannot change one. The stream is copied with the new record, and every call
 * goes on in the copy, under the stream's own name and with the same revisions.
 *
 * The commit point is a `~moved` record at the end of the old copy, which fails every later append there. Whoever meets it
 * copies the last few records and finishes the move, so none is lost. The new copy is used only once the old one has been
 * deleted, so a process that has not heard of the move cannot take the old one for the whole stream.
 */
export class MovingStreams implements Adapter {
  readonly watch: Watch;
  /** The copy in use, for each stream that this process has found to have moved. */
  private readonly copies = new Map<string, string>();

  constructor(private readonly inner: Streams) {
    this.watch = inner.watch;
  }

  async append(append: Append): Promise<void> {
    for (;;) {
      const copy = this.copyOf(append.stream);
      try {
        await this.inner.append({ ...append, stream: copy });
        return;
      } catch (error) {
        if (!(error instanceof WrongRevision)) throw error;
        await this.readLast(append.stream).catch(ignoreDeleted);
        if (this.copyOf(append.stream) === copy)
          throw new WrongRevision(append.stream, append.expectedRevision);
      }
    }
  }

  read(read: Read): Promise<ReadResult> {
    return this.inCopy(
      read.stream,
      (stream) => this.inner.read({ ...read, stream }),
      ({ records }) => records.at(-1),
    );
  }

  readLast(stream: string): Promise<StoredRecord | undefined> {
    return this.inCopy(
      stream,
      (copy) => this.inner.readLast(copy),
      (last) => last,
    );
  }

  async list(prefix: string, firstType: string | undefined, signal: AbortSignal): Promise<string[]> {
    const copies = await this.inner.list(prefix, firstType, signal);
    return [...new Set(copies.filter((name) => !Moves.isList(name)).map(ownName))];
  }

  async truncate(stream: string, beforeRevision: number, signal: AbortSignal): Promise<void> {
    await this.readLast(stream).catch(ignoreDeleted);
    await this.inner.truncate(this.copyOf(stream), beforeRevision, signal);
  }

  /** A move is listed before it reads anything, so one that is not listed by the end has nothing left to copy. */
  async delete(stream: string, signal: AbortSignal): Promise<void> {
    const deleted = new Set<string>();
    for (let left = [stream]; left.length > 0;) {
      for (const copy of left) await this.inner.delete(copy, signal).then(() => deleted.add(copy));
      left = (await Moves.read(this.inner, stream)).copies.filter((copy) => !deleted.has(copy));
    }
  }

  async redact(stream: string, records: readonly StoredRecord[], signal: AbortSignal): Promise<void> {
    try {
      while (!(await this.holds(stream, records))) await this.move(stream, records, signal);
      await this.deleteUnused(await Moves.read(this.inner, stream));
    } catch (error) {
      if (error instanceof StreamDeleted) return;
      throw error instanceof StoreUnavailable
        ? error
        : new StoreUnavailable(`EventStoreDB did not finish copying ${stream}.`, { cause: error });
    }
  }

  epoch(): Promise<string> {
    return this.inner.epoch();
  }

  purge(signal: AbortSignal): Promise<void> {
    return this.inner.purge(signal);
  }

  ping(): Promise<void> {
    return this.inner.ping();
  }

  close(): Promise<void> {
    return this.inner.close();
  }

  private copyOf(stream: string): string {
    return this.copies.get(stream) ?? stream;
  }

  /** Reads the copy in use, and follows the stream if it turns out to have moved. */
  private async inCopy<T>(
    stream: string,
    read: (copy: string) => Promise<T>,
    lastOf: (result: T) => StoredRecord | undefined,
  ): Promise<T> {
    for (;;) {
      const copy = this.copyOf(stream);
      try {
        const result = await read(copy);
        const last = lastOf(result);
        if (last?.type !== MOVED) return result;
        await this.finishMove(stream, copy, last);
      } catch (error) {
        if (!(error instanceof StreamDeleted)) throw error;
      }
      const moves = await Moves.read(this.inner, stream);
      if (moves.current === copy) throw new StreamDeleted(stream);
      await this.deleteUnused(moves);
      this.copies.set(stream, moves.current);
    }
  }

  private async deleteUnused({ unused }: Moves): Promise<void> {
    for (const copy of unused) await this.inner.delete(copy, new AbortController().signal);
  }

  /** Whether there is nothing left to replace. */
  private async holds(stream: string, records: readonly StoredRecord[]): Promise<boolean> {
    await this.readLast(stream);
    for (const record of records) {
      const [found] = (await this.read({ stream, fromRevision: record.revision, count: 1, bytes: 0 }))
        .records;
      if (found?.revision === record.revision && !isSame(found, record)) return false;
    }
    return true;
  }

  /** One attempt. It comes to nothing if another process moves or deletes the stream first. */
  private async move(
    stream: string,
    replacements: readonly StoredRecord[],
    signal: AbortSignal,
  ): Promise<void> {
    const move = { from: this.copyOf(stream), to: `${stream}~${randomUUID()}` };
    await Moves.begin(this.inner, stream, move);
    try {
      await copyRecords(this.inner, move, replacements, signal);
      await this.inner.appendAtEnd(move.from, newRecord(MOVED, { to: move.to }));
    } catch (error) {
      if (!(error instanceof WrongRevision)) ignoreDeleted(error);
    }
  }

  /** Copies what was appended while the copy was being made. Of several `~moved` records, the first counts. */
  private async finishMove(stream: string, from: string, moved: StoredRecord): Promise<void> {
    const [before] = (
      await this.inner.read({ stream: from, fromRevision: moved.revision - 1, count: 1, bytes: 0 })
    ).records;
    if (before?.type === MOVED) return this.finishMove(stream, from, before);
    const move = { from, to: (JSON.parse(moved.data) as { to: string }).to };
    await copyRecords(this.inner, move);
    await Moves.finish(this.inner, stream, move);
  }
}

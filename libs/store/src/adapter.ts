import { checkAppend, checkRead, checkStream, checkWhole, type Append, type Read } from './arguments.js';
import { StoreUnavailable, StreamDeleted } from './errors.js';
import type { EventStore, NewRecord, ReadLimits, ReadResult, StoredRecord } from './event-store.js';
import { Subscribers, type Watch } from './subscribers.js';
import { TOMBSTONE } from './tombstone.js';
import { WriteCheck } from './write-check.js';

/** How long the epoch is cached, so that a busy server need not read it before every append. No restore is this quick. */
const EPOCH_CACHE_MS = 20;

/** What one kind of database provides. Its arguments are already checked, and it is closed only when idle. */
export interface Adapter extends Pick<EventStore, 'readLast' | 'epoch' | 'ping' | 'close'> {
  append(append: Append): Promise<void>;
  read(read: Read): Promise<ReadResult>;
  /** These five may take long, and give up once the signal says that the store is closing. */
  redact(stream: string, records: readonly StoredRecord[], signal: AbortSignal): Promise<void>;
  list(prefix: string, firstType: string | undefined, signal: AbortSignal): Promise<string[]>;
  truncate(stream: string, beforeRevision: number, signal: AbortSignal): Promise<void>;
  delete(stream: string, signal: AbortSignal): Promise<void>;
  purge(signal: AbortSignal): Promise<void>;
  readonly watch: Watch;
}

/** The part of the port that is the same for every database. */
export class AdaptedStore implements EventStore {
  private readonly subscribers: Subscribers;
  private readonly stopping = new AbortController();
  private readonly writes = new WriteCheck(this);
  private inFlight = 0;
  private onIdle: (() => void) | undefined;
  private closing: Promise<void> | undefined;
  private cachedEpoch: { readonly at: number; readonly epoch: Promise<string> } | undefined;

  constructor(private readonly adapter: Adapter) {
    this.subscribers = new Subscribers(adapter.watch);
  }

  append(stream: string, expectedRevision: number, records: readonly NewRecord[]): Promise<void> {
    return this.whileOpen(async () => {
      await this.writes.note(this.adapter.append(checkAppend(stream, expectedRevision, records)));
      this.subscribers.notify(stream);
    });
  }

  read(stream: string, fromRevision: number, limits: ReadLimits): Promise<ReadResult> {
    return this.whileOpen(() => {
      const read = checkRead(stream, fromRevision, limits);
      return read.count === 0 ? { records: [], more: true } : this.adapter.read(read);
    });
  }

  readLast(stream: string): Promise<StoredRecord | undefined> {
    return this.whileOpen(async () => {
      checkStream(stream);
      const last = await this.adapter.readLast(stream);
      if (last?.revision === TOMBSTONE.revision) throw new StreamDeleted(stream);
      return last;
    });
  }

  list(prefix: string, firstType?: string): Promise<string[]> {
    return this.whileOpen(async (signal) => {
      checkStream(prefix);
      return (await this.adapter.list(prefix, firstType, signal)).sort();
    });
  }

  truncate(stream: string, beforeRevision: number): Promise<void> {
    return this.whileOpen((signal) => {
      checkStream(stream);
      checkWhole('first revision to keep', beforeRevision, 0);
      return this.adapter.truncate(stream, beforeRevision, signal);
    });
  }

  delete(stream: string): Promise<void> {
    return this.whileOpen(async (signal) => {
      checkStream(stream);
      await this.adapter.delete(stream, signal);
      this.subscribers.notify(stream);
    });
  }

  redact(stream: string, records: readonly StoredRecord[]): Promise<void> {
    return this.whileOpen(async (signal) => {
      checkStream(stream);
      for (const { revision } of records) checkWhole('revision', revision, 0);
      await this.adapter.redact(stream, records, signal);
    });
  }

  purge(): Promise<void> {
    return this.whileOpen((signal) => this.adapter.purge(signal));
  }

  follow(stream: string, onAppend: () => void): () => void {
    return this.subscribers.add(stream, onAppend);
  }

  epoch(): Promise<string> {
    // This uses the wall clock, since the monotonic one may stop while a machine sleeps. A jump only costs one more read.
    const at = Date.now();
    if (!this.cachedEpoch || Math.abs(at - this.cachedEpoch.at) >= EPOCH_CACHE_MS)
      this.cachedEpoch = { at, epoch: this.whileOpen(() => this.adapter.epoch()) };
    return this.cachedEpoch.epoch;
  }

  ping(): Promise<void> {
    return this.whileOpen(async () => {
      await this.adapter.ping();
      await this.writes.check();
    });
  }

  /** Lets the reads and appends under way finish first. */
  close(): Promise<void> {
    this.subscribers.close();
    this.stopping.abort(new StoreUnavailable('The store is closed.'));
    this.closing ??= new Promise<void>((resolve) => {
      if (this.inFlight === 0) resolve();
      else this.onIdle = resolve;
    }).then(() => this.adapter.close());
    return this.closing;
  }

  private async whileOpen<T>(work: (closing: AbortSignal) => T | Promise<T>): Promise<T> {
    if (this.closing) throw new StoreUnavailable('The store is closed.');
    this.inFlight++;
    try {
      return await work(this.stopping.signal);
    } finally {
      if (--this.inFlight === 0) this.onIdle?.();
    }
  }
}

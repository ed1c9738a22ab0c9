import { setTimeout as sleep } from 'node:timers/promises';
import type { EventStore, ReadLimits } from '@ledger/store';
import { paced } from '../concurrency/event-loop.js';
import { type Entry, firstSeqOf } from '../format/entry.js';
import { DamagedEvent } from '../format/errors.js';
import { parseEntries, ENTRY_LIMITS, sizeOf } from '../format/records.js';
import { type Chunk, CHUNK_SIZE, type EntrySource, BLOCK } from './spans.js';
import { RecentEntries } from './recent-entries.js';

/** Reading this many events early usually saves a second read for an entry that straddles the start of a span. */
const READ_EARLY = 4;

/** Among records of this size on average, reading early costs more than it saves. */
const LARGE_RECORD = 8 * 1024;

/** A read that starts at an entry's first event holds all of that entry within these limits. */
const WHOLE_ENTRY = { count: ENTRY_LIMITS.events, bytes: ENTRY_LIMITS.bytes };

/** EventStoreDB can show a reader the start of an append and then the stream's end. The rest follows within moments. */
const READ_AGAIN_AFTER_MS = [10, 100, 500];

/** A campaign's stream, read as entries. */
export class EntryLog implements EntrySource {
  readonly recent = new RecentEntries({ count: 2 * BLOCK + 16, size: CHUNK_SIZE });
  /** Takes redacted words out of what is read, since the store may not have erased them yet. */
  withoutRedacted = (entry: Entry): Entry => entry;
  /** Where the stream has been found to end inside an entry for good, so that nobody waits there again. */
  private tornAt: number | undefined;
  private metLargeRecords = false;

  constructor(
    private readonly store: EventStore,
    readonly stream: string,
  ) {}

  async read(after: number, upTo: number, size = CHUNK_SIZE): Promise<Chunk> {
    if (upTo <= after) return { entries: [], upTo };
    if (this.recent.covers(after, upTo)) return this.recent.read(after, upTo, size);
    const early = this.metLargeRecords ? 0 : READ_EARLY;
    const chunk = await this.chunkFrom(Math.max(1, after + 1 - early), after, upTo, size);
    if (chunk.upTo > after) return chunk;
    // The early events were large, or the first entry is.
    const whole = await this.chunkFrom(after + 1, after, upTo, WHOLE_ENTRY.bytes);
    if (whole.upTo > after) return whole;
    throw new DamagedEvent(after + 1, 'begins an entry that never ends');
  }

  /** The entry that an event belongs to, if the ledger runs that far. */
  async entryWith(seq: number, head: number): Promise<Entry | undefined> {
    for (const ahead of [READ_EARLY, ENTRY_LIMITS.events]) {
      const [entry] = (await this.read(seq - 1, Math.min(seq - 1 + ahead, head))).entries;
      if (entry) return entry;
    }
    return undefined;
  }

  /** Reads the store itself, from the end of an entry to the end of the stream, a chunk of entries at a time. */
  storedAfter(seq: number): AsyncGenerator<readonly Entry[]> {
    return paced(this.chunksAfter(seq));
  }

  private async *chunksAfter(seq: number): AsyncGenerator<readonly Entry[]> {
    const usual = { count: 2 * BLOCK, bytes: CHUNK_SIZE };
    let limits: ReadLimits = usual;
    for (let [after, rereads] = [seq, 0]; ;) {
      const { records, more } = await this.store.read(this.stream, after, limits);
      if (records.length === 0) return;
      const { entries, cutFrom, error } = parseEntries(records, after + 1);
      if (cutFrom !== undefined)
        throw new DamagedEvent(after + 1, 'belongs to an entry that had already ended');
      if (entries.length > 0) yield entries;
      if (error) throw error;
      const end = entries.at(-1)?.seq ?? after;
      if (!more && end === after + records.length) return;
      if (end > after) [after, rereads, limits] = [end, 0, usual];
      else if (more && limits === usual) limits = WHOLE_ENTRY;
      else {
        const delay = more || this.tornAt === after ? undefined : READ_AGAIN_AFTER_MS[rereads++];
        if (delay === undefined)
          throw new DamagedEvent((this.tornAt = after) + 1, 'begins an entry that never ends');
        await sleep(delay);
      }
    }
  }

  /** @throws DamagedEvent if the store does not hold this event */
  async checkStored(seq: number): Promise<void> {
    if (seq > 0 && (await this.store.read(this.stream, seq - 1, { count: 1 })).records.length === 0)
      throw new DamagedEvent(seq, 'is missing');
  }

  /** Reads from event `from`, or from earlier if that cuts the first entry above `after` in two. */
  private async chunkFrom(from: number, after: number, upTo: number, bytes: number): Promise<Chunk> {
    const count = upTo - from + 1;
    const { records, more } = await this.store.read(this.stream, from - 1, { count, bytes });
    this.metLargeRecords =
      records.reduce((sum, record) => sum + sizeOf(record), 0) > records.length * LARGE_RECORD;
    const decoded = parseEntries(records, from);
    const [first] = decoded.entries;
    if (decoded.cutFrom !== undefined && (!first || firstSeqOf(first) > after + 1))
      return this.chunkFrom(decoded.cutFrom, after, upTo, bytes);
    if (decoded.error) throw decoded.error;
    const entries = decoded.entries.filter(({ seq }) => seq > after).map(this.withoutRedacted);
    const stoppedEarly = more && records.length < count;
    return { entries, upTo: stoppedEarly ? (entries.at(-1)?.seq ?? after) : upTo };
  }
}

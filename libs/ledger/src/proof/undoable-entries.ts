import { type Entry, firstSeqOf, type Outline } from '../format/entry.js';
import { countWhile } from '../log/count-while.js';
import { type Chunk, CHUNK_SIZE, type EntrySource, BLOCK } from '../log/spans.js';
import { takeFirstChunk } from '../log/recent-entries.js';
import { UNDO_DEPTH } from '../undo/depth.js';
import { Outlines } from './outlines.js';

/** Puts an entry out of memory, and gives the function that fetches it back. */
export type Overflow = (entry: Entry) => Promise<() => Promise<Entry>>;

/** The overflow failed, which says nothing about the ledger that is being checked. */
export class OverflowFailed extends Error {}

function failed(cause: unknown): never {
  throw new OverflowFailed('An entry could not be put aside or fetched back.', { cause });
}

const KEPT = UNDO_DEPTH + 2 * BLOCK;
/** Room for all of them in ordinary play. */
const IN_MEMORY = 12 * 1024 * 1024;

interface Slot {
  readonly seq: number;
  readonly firstSeq: number;
  readonly size: number;
  readonly entry: Entry | (() => Promise<Entry>);
}

/** The entries that a verifier has checked and that an undo could still reach, and the outlines of all. */
export class UndoableEntries implements EntrySource {
  private readonly slots: Slot[] = [];
  private readonly outlines = new Outlines();
  private inMemory = 0;

  constructor(private readonly overflow: Overflow) {}

  async add(entry: Entry, size: number): Promise<void> {
    this.outlines.add(entry);
    const fits = this.inMemory + size <= IN_MEMORY;
    if (fits) this.inMemory += size;
    const kept = fits ? entry : await this.overflow(entry).catch(failed);
    // Trimming in bulk keeps adding cheap.
    if (this.slots.push({ seq: entry.seq, firstSeq: firstSeqOf(entry), size, entry: kept }) < KEPT + BLOCK)
      return;
    for (const old of this.slots.splice(0, BLOCK))
      if (typeof old.entry !== 'function') this.inMemory -= old.size;
  }

  /** Whether it still has every entry after a position. */
  reaches(after: number): boolean {
    return after >= (this.slots[0]?.firstSeq ?? 1) - 1;
  }

  outlineAt(seq: number): Outline | undefined {
    return this.outlines.at(seq);
  }

  async read(after: number, upTo: number, size = CHUNK_SIZE): Promise<Chunk> {
    const countUpTo = (position: number) => countWhile(this.slots, ({ seq }) => seq <= position);
    const chunk = takeFirstChunk(this.slots.slice(countUpTo(after), countUpTo(upTo)), upTo, size);
    const entries: Entry[] = [];
    for (const { entry } of chunk.entries)
      entries.push(typeof entry === 'function' ? await entry().catch(failed) : entry);
    return { entries, upTo: chunk.upTo };
  }
}

import { type Entry, firstSeqOf } from '../format/entry.js';
import { countWhile } from './count-while.js';
import type { Chunk } from './spans.js';

/** The first few of some consecutive entries that come to about `size`, as a chunk of a span that ends at `upTo`. */
export function takeFirstChunk<T extends Pick<Entry, 'seq' | 'size'>>(
  entries: readonly T[],
  upTo: number,
  size: number,
) {
  let left = size;
  const last = entries.findIndex((entry) => (left -= entry.size ?? 0) <= 0);
  const taken = last < 0 ? entries : entries.slice(0, last + 1);
  return { entries: taken, upTo: taken.length < entries.length ? (taken.at(-1)?.seq ?? upTo) : upTo };
}

/** The newest entries of a ledger, in memory, up to a count and a total size. */
export class RecentEntries {
  private readonly entries: Entry[] = [];
  private size = 0;

  constructor(private readonly limits: { readonly count: number; readonly size: number }) {}

  add(entry: Entry): void {
    if (entry.seq <= (this.entries.at(-1)?.seq ?? 0)) return;
    this.entries.push(entry);
    this.size += entry.size ?? 0;
    while (this.entries.length > this.limits.count || this.size > this.limits.size)
      this.size -= this.entries.shift()?.size ?? 0;
  }

  /** Keeps what `change` makes of each entry in its place. */
  replace(change: (entry: Entry) => Entry): void {
    for (const [index, entry] of this.entries.entries()) this.entries[index] = change(entry);
  }

  covers(after: number, upTo: number): boolean {
    const [oldest, newest] = [this.entries[0], this.entries.at(-1)];
    return (
      oldest !== undefined && newest !== undefined && after >= firstSeqOf(oldest) - 1 && upTo <= newest.seq
    );
  }

  read(after: number, upTo: number, size: number): Chunk {
    return takeFirstChunk(this.entries.slice(this.countUpTo(after), this.countUpTo(upTo)), upTo, size);
  }

  private countUpTo(seq: number): number {
    return countWhile(this.entries, (entry) => entry.seq <= seq);
  }
}

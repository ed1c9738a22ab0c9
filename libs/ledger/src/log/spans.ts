import type { Entry, Outline } from '../format/entry.js';
import { paced } from '../concurrency/event-loop.js';

/**
 * History is read, checkpointed and indexed in blocks. Block n holds the entries numbered above n × BLOCK, up to and
 * including (n + 1) × BLOCK. A read of the past folds half a block on average, and a rebuild saves the state once for each.
 */
export const BLOCK = 64;

/** About the most that one read holds in memory. A block of ordinary play is a sixth of it. */
export const CHUNK_SIZE = 256 * 1024;

/** The start of a span that was asked for: all the entries up to and including `upTo`. */
export interface Chunk {
  readonly entries: readonly Entry[];
  readonly upTo: number;
}

export interface EntrySource {
  /**
   * The entries numbered above `after`, up to and including `upTo`. It stops early once it has about `size` of them,
   * but never before the first.
   */
  read(after: number, upTo: number, size?: number): Promise<Chunk>;
  /** For a source that has forgotten the rest of its older entries. */
  outlineAt?(seq: number): Outline | undefined;
}

/** The entries numbered above `after`, up to and including `upTo`. */
export interface Span {
  readonly after: number;
  readonly upTo: number;
  readonly newestFirst?: boolean;
  /** In place of {@link CHUNK_SIZE}, when reading oldest first. */
  readonly chunkSize?: number;
}

export function* splitIntoBlocks({ after, upTo, newestFirst = false }: Span): Generator<Span, void> {
  if (upTo <= after) return;
  const first = Math.floor(after / BLOCK);
  const last = Math.floor((upTo - 1) / BLOCK);
  for (let step = 0; step <= last - first; step++) {
    const block = newestFirst ? last - step : first + step;
    yield { after: Math.max(after, block * BLOCK), upTo: Math.min(upTo, (block + 1) * BLOCK), newestFirst };
  }
}

/** A store reads only forwards. So where a block is too large for one chunk, this narrows in on its end. */
async function* chunksBackwards(
  source: EntrySource,
  { after, upTo }: Span,
): AsyncGenerator<readonly Entry[]> {
  for (let [end, width] = [upTo, upTo - after]; end > after;) {
    const start = Math.max(after, end - width);
    const chunk = await source.read(start, end);
    if (chunk.upTo < end) width = Math.min(chunk.upTo - start, Math.ceil((end - start) / 2));
    else {
      yield chunk.entries.toReversed();
      end = start;
    }
  }
}

/** A span's entries in the order asked for, a bounded number of bytes at a time. No chunk spans two blocks. */
export async function* readChunks(source: EntrySource, span: Span): AsyncGenerator<readonly Entry[]> {
  for (const block of splitIntoBlocks(span)) {
    if (span.newestFirst) yield* chunksBackwards(source, block);
    else {
      for (let { after } = block; after < block.upTo;) {
        const chunk = await source.read(after, block.upTo, span.chunkSize);
        yield chunk.entries;
        after = chunk.upTo;
      }
    }
  }
}

async function* flatten(source: EntrySource, spans: Iterable<Span>): AsyncGenerator<Entry, void> {
  for (const span of spans) for await (const entries of readChunks(source, span)) yield* entries;
}

/** The same an entry at a time. It yields to the event loop as it goes, so whatever loops over it need not. */
export function readEntries(
  source: EntrySource,
  span: Span,
  signal?: AbortSignal,
): AsyncGenerator<Entry, void> {
  return paced(flatten(source, [span]), signal);
}

/** Reading on through this many events costs about as much as another read. */
const NEAR = 8;

/** The entries with these numbers. Those that lie near each other share a read. */
export async function* entriesNumbered(
  source: EntrySource,
  numbers: Iterable<number>,
  newestFirst: boolean,
  signal?: AbortSignal,
): AsyncGenerator<Entry, void> {
  const wanted = new Set(numbers);
  const spans: { after: number; upTo: number; newestFirst: boolean }[] = [];
  for (const seq of Float64Array.from(wanted).sort()) {
    const last = spans.at(-1);
    if (last && seq - last.upTo <= NEAR) last.upTo = seq;
    else spans.push({ after: seq - 1, upTo: seq, newestFirst });
  }
  for await (const entry of paced(flatten(source, newestFirst ? spans.reverse() : spans), signal))
    if (wanted.has(entry.seq)) yield entry;
}

export async function entryAt(source: EntrySource, seq: number): Promise<Entry | undefined> {
  return (await source.read(seq - 1, seq)).entries[0];
}

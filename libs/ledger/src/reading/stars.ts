import type { Entry } from '../format/entry.js';
import type { Span } from '../log/spans.js';
import type { Reader } from './reader.js';

/** The entries of a span that the reader sees a star on. */
export async function* starredEntries(reader: Reader, span: Span): AsyncGenerator<Entry, void> {
  const { history, position, viewerFilter } = reader;
  const numbers = history.annotations
    .starredAt(position)
    .filter((seq) => seq > span.after && seq <= span.upTo);
  for await (const entry of reader.entriesNumbered(numbers, span.newestFirst))
    if (viewerFilter.seesStar(entry, position)) yield entry;
}

import type { RecordedEvent } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';
import { ENTRY_LIMITS } from '../format/records.js';
import { BLOCK, type Span, splitIntoBlocks } from '../log/spans.js';
import type { Reader } from './reader.js';
import { searchEntries } from './search/search.js';
import type { Condition } from './search/terms.js';

export interface Found {
  readonly entry: Entry;
  readonly event: RecordedEvent;
}

/** The part of a span that may hold events past a cursor, in the order asked for, and the test for those events. */
export function pastCursor(span: Span, cursor: number | undefined) {
  if (cursor === undefined) return { span, isPast: () => true };
  if (span.newestFirst) {
    const upTo = Math.min(span.upTo, cursor + ENTRY_LIMITS.events);
    return { span: { ...span, upTo }, isPast: (seq: number) => seq < cursor };
  }
  return { span: { ...span, after: Math.max(span.after, cursor) }, isPast: (seq: number) => seq > cursor };
}

/** The events of a span that count and that the viewer sees. With conditions, it skips entries that do not meet them. */
export async function* visibleEvents(
  reader: Reader,
  span: Span,
  conditions: readonly Condition[] = [],
): AsyncGenerator<Found> {
  const { rulebook, viewerFilter } = reader;
  for await (const entry of searchEntries(reader, conditions, span)) {
    if (!reader.counts(entry.seq)) continue;
    const events = reader.eventsOf(entry).filter(viewerFilter.seesEvent).map(rulebook.upcast);
    for (const event of span.newestFirst ? events.reverse() : events) yield { entry, event };
  }
}

/** The blocks of a span that may hold an entry which meets some conditions, for a caller that needs the state around it. */
export async function* blocksWith(
  reader: Reader,
  conditions: readonly Condition[],
  span: Span,
): AsyncGenerator<Span, void> {
  if (conditions.length === 0) return yield* splitIntoBlocks(span);
  let last: number | undefined;
  for await (const { seq } of searchEntries(reader, conditions, span)) {
    const start = Math.floor((seq - 1) / BLOCK) * BLOCK;
    if (start !== last)
      yield { ...span, after: Math.max(span.after, start), upTo: Math.min(span.upTo, start + BLOCK) };
    last = start;
  }
}

/** Those of the stored events with these numbers that the viewer sees, in the order asked for. */
export async function eventsNumbered(reader: Reader, numbers: readonly number[]): Promise<Found[]> {
  const found: Found[] = [];
  let entry: Entry | undefined;
  for (const seq of numbers) {
    if (!entry?.events.some((one) => one.seq === seq)) entry = await reader.entryWith(seq);
    const event = entry?.events.find((one) => one.seq === seq);
    if (entry && event && reader.viewerFilter.seesEvent(event))
      found.push({ entry, event: reader.rulebook.upcast(event) });
  }
  return found;
}

/** The earlier events whose words an event shows, heading first. */
export function citedBy(reader: Reader, event: RecordedEvent): Promise<Found[]> {
  const { rulebook } = reader;
  return eventsNumbered(reader, rulebook.events.get(event.type)?.cites?.(rulebook.upcast(event).data) ?? []);
}

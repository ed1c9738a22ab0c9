import { isEventOf, restated } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';
import type { Timeline } from '../history/timeline.js';
import { entriesNumbered } from '../log/spans.js';

/** The older entries that an entry restates, oldest first and as they are stored. */
export function entriesRestatedBy({ events }: Entry, { source }: Timeline): AsyncGenerator<Entry, void> {
  const restatements = events.flatMap((event) => (isEventOf(restated, event) ? event.data.entries : []));
  return entriesNumbered(
    source,
    restatements.map(({ entry }) => entry),
    false,
  );
}

import {
  type Audience,
  disclosed,
  EVERYONE,
  GM_ONLY,
  gmAndAllOf,
  type RecordedEvent,
} from '@ledger/rulebook';
import type { Outline } from '../format/entry.js';
import type { Timeline } from '../history/timeline.js';

/** What is sealed from the GM is seen by nobody. */
const joined = (audiences: readonly Audience[]) =>
  gmAndAllOf(audiences.filter((audience) => audience !== EVERYONE && audience.gm));

/**
 * A star or a redaction, for whoever sees any of some secret events of its entry. If that has one event, it takes the
 * same audience, and the history index gives it that event's disclosures. Otherwise an audience of them all would tell
 * them of each other, as of an eavesdropper, so they get it by a disclosure that only the GM sees.
 */
export function forInsiders(
  event: Omit<RecordedEvent, 'audience'>,
  entry: Outline,
  about: Outline['events'],
  { history }: Timeline,
): RecordedEvent[] {
  if (entry.events.length === 1)
    return [{ ...event, audience: joined(about.map(({ audience }) => audience)) }];
  const to = joined(about.flatMap(({ seq, audience }) => [audience, ...(history.disclosuresOf(seq) ?? [])]));
  return [
    { ...event, audience: GM_ONLY },
    { seq: event.seq + 1, type: disclosed.type, audience: GM_ONLY, data: { events: [event.seq], to } },
  ];
}

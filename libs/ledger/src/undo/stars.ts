import {
  disclosed,
  entryStarred,
  EVERYONE,
  type Input,
  type RecordedEvent,
  refuse,
  sessionAmended,
  star,
  type StarInput,
  THE_PUBLIC,
  type Viewer,
} from '@ledger/rulebook';
import { type Entry, firstSeqOf, isPadding } from '../format/entry.js';
import { isAnnotation } from '../history/annotations.js';
import type { StateAt, Timeline } from '../history/timeline.js';
import { entryAt } from '../log/spans.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';
import { forInsiders } from './insiders.js';
import { namedOutline } from './named-entry.js';

/** The events of a star. To anyone who sees nothing of the entry it is one more sealed entry, which names no other. */
export async function decideStar(
  { entry: seq, starred = true }: Input<StarInput>,
  timeline: Timeline,
  head: StateAt,
  sender: Viewer,
): Promise<RecordedEvent[]> {
  const entry = await namedOutline(timeline.source, seq, head.seq);
  const isSeenBy = (viewer: Viewer) => new ViewerFilter(timeline, head, viewer).seesSome(entry, head.seq);
  if (!isSeenBy(sender)) refuse('nothing-to-star', `Entry ${seq} is sealed from you.`);
  if (isPadding(entry) || entry.command.name === star.name)
    refuse('nothing-to-star', `Entry ${seq} tells of nothing that happened at the table.`);
  if (timeline.history.reversals.isUndone(seq, head.seq))
    refuse('nothing-to-star', `Entry ${seq} is undone, so no recap or replay shows it.`);
  const event = {
    seq: head.seq + 1,
    type: entryStarred.type,
    data: { entry: seq, starred, member: sender.id },
  };
  if (isSeenBy(THE_PUBLIC)) return [{ ...event, audience: EVERYONE }];
  const about = timeline.history.corrections.storedAndRestated(entry, head.seq);
  return forInsiders(event, entry, about, timeline);
}

const MOST_ANNOTATIONS_PASSED = 100;

/** A summary may come with a new title. One that comes with the end of its session does more than annotate. */
const onlyAnnotates = ({ events }: Entry, { seesEvent }: ViewerFilter) =>
  events.some((event) => isAnnotation(event) && seesEvent(event)) &&
  events.every((event) => isAnnotation(event) || [sessionAmended.type, disclosed.type].includes(event.type));

/**
 * The latest entry before any stars and summaries that the viewer sees. To pass over a sealed star would tell them that
 * it is one.
 */
export async function latestBeforeAnnotations(
  { source }: Timeline,
  viewerFilter: ViewerFilter,
): Promise<Entry | undefined> {
  let { seq } = viewerFilter.head;
  for (let passed = 0; passed <= MOST_ANNOTATIONS_PASSED; passed++) {
    const entry = await entryAt(source, seq);
    if (!entry || !onlyAnnotates(entry, viewerFilter)) return entry;
    seq = firstSeqOf(entry) - 1;
  }
  return undefined;
}
